import { brandTable } from "./brand.ts";

/** Software, cloud, signature, sharing, security vendors, social networks, streaming and games. */
export const TECHNOLOGY = brandTable(`
  Microsoft, Microsoft 365, Office 365, Office365, O365, M365, Microsoft Office, Microsoft Outlook, Microsoft
    Teams, OneDrive, SharePoint, OneNote, Microsoft Azure, Windows Defender, Microsoft Defender, Xbox | microsoft
    microsoftonline microsoft365 office365 onedrive sharepoint | microsoft.com microsoftonline.com microsoft365.com
    office.com,net office365.com cloud.microsoft mail.microsoft static.microsoft sharepointonline.com onedrive.com
    login.live.com account.live.com outlook.live.com aka.ms microsoftemail.com microsoftstore.com microsoftsupport.com
    msftauth.net msauth.net azure.com windowsazure.com windows.com xbox.com skype.com bing.com yammer.com
    powerbi.com onenote.com svc.ms gfx.ms s-microsoft.com visualstudio.com;
  Google, Gmail, Google Drive, Google Docs, Google Workspace, Google Play, Google Cloud, YouTube | google youtube |
    google.com,fr,de,co.uk,ca,be,ch,es,it,nl,com.au,co.jp,co.in,com.br youtube.com youtu.be g.co c.gle gstatic.com
    withgoogle.com android.com googleapis.com;
  ?Apple, Apple ID, iCloud, iTunes, Apple Pay, AppleCare | apple appleid icloud itunes | apple.com,co,news
    itunes.com cdn-apple.com mzstatic.com www.icloud.com;
  Adobe, Adobe Sign, Adobe Acrobat, Acrobat Sign | adobe adobesign | adobe.com,io adobesign.com echosign.com
    acrobat.com adobelogin.com adobesystems.com;
  DocuSign | docusign | docusign.com,net,fr,co.uk,de;
  Dropbox, Dropbox Sign, HelloSign | dropbox hellosign | dropbox.com dropboxmail.com dropboxstatic.com
    hellosign.com docsend.com db.tt;
  WeTransfer | wetransfer | wetransfer.com,net we.tl;
  ?Box | | box.com,net boxcdn.net;
  ShareFile | sharefile | sharefile.com,eu sf-notifications.com;
  Yousign | yousign | yousign.com,app,fr;
  PandaDoc | pandadoc | pandadoc.com,net;
  SignNow | signnow | signnow.com;
  ?Zoom | | zoom.us,com zoomgov.com;
  Webex | webex | webex.com cisco.com;
  ?Slack | | slack.com slackhq.com slack-edge.com;
  Salesforce | salesforce | salesforce.com;
  Okta | okta | okta.com oktacdn.com;
  GitHub | github | github.com,blog githubassets.com;
  GitLab | gitlab | gitlab.com;
  Atlassian | atlassian | atlassian.com trello.com bitbucket.org;
  Intuit, QuickBooks, TurboTax | intuit quickbooks turbotax | intuit.com,ca quickbooks.com turbotax.com;
  Xero | | xero.com;
  ?ADP | | adp.com,ca;
  ?Workday | workday | workday.com myworkday.com;
  OpenAI, ChatGPT | openai chatgpt | openai.com chatgpt.com;
  Cloudflare | cloudflare | cloudflare.com;
  GoDaddy | godaddy | godaddy.com;
  Namecheap | namecheap | namecheap.com;
  OVHcloud, OVH | ovhcloud | ovh.com,net,fr,ca,co.uk,de ovhcloud.com;
  IONOS | ionos | ionos.com,fr,de,co.uk,es 1and1.com 1und1.de;
  cPanel | cpanel | cpanel.com,net;
  Mailchimp | mailchimp | mailchimp.com;
  SendGrid | sendgrid | sendgrid.com twilio.com;
  Shopify | shopify | shopify.com shop.app;
  Yahoo | yahoo | yahooinc.com yahoo-inc.com cc.yahoo.com login.yahoo.com yahoo.net yimg.com;
  ?Norton, NortonLifeLock, LifeLock, Norton 360 | norton nortonlifelock | norton.com nortonlifelock.com
    lifelock.com gendigital.com;
  McAfee | mcafee | mcafee.com;
  Avast | avast | avast.com;
  Bitdefender | bitdefender | bitdefender.com,fr;
  Kaspersky | kaspersky | kaspersky.com,fr,de,co.uk;
  Malwarebytes | malwarebytes | malwarebytes.com;
  Webroot | webroot | webroot.com;
  LastPass | lastpass | lastpass.com,eu;
  1Password | 1password | 1password.com,eu,ca;
  Bitwarden | bitwarden | bitwarden.com,eu;
  Mimecast | mimecast | mimecast.com;
  Proofpoint | proofpoint | proofpoint.com;
  Facebook, Meta Business, Meta for Business, Meta Ads | facebook facebookmail | facebook.com facebookmail.com
    fb.com,me meta.com metamail.com fbcdn.net messenger.com;
  ?Meta | | meta.com facebook.com facebookmail.com metamail.com;
  Instagram | instagram | instagram.com cdninstagram.com;
  WhatsApp | whatsapp | whatsapp.com,net;
  LinkedIn | linkedin | linkedin.com licdn.com;
  Twitter | twitter | twitter.com x.com twimg.com;
  TikTok | tiktok | tiktok.com;
  Snapchat | snapchat | snapchat.com snap.com;
  ?Telegram | telegram | telegram.org;
  ?Discord | discord | discord.com,gg discordapp.com;
  Netflix | netflix | netflix.com,net nflxext.com;
  Spotify | spotify | spotify.com spotifymail.com scdn.co;
  Disney+, Disney Plus | disneyplus | disneyplus.com disney.com,fr,co.uk;
  Hulu | | hulu.com hulumail.com;
  Deezer | deezer | deezer.com;
  Canal+, myCanal | canalplus | canalplus.com,fr canal-plus.com mycanal.fr;
  ?Steam | steampowered steamcommunity | steampowered.com steamcommunity.com valvesoftware.com;
  PlayStation | playstation | playstation.com,net sony.com;
  Epic Games | epicgames | epicgames.com;
  Roblox | roblox | roblox.com;
`);

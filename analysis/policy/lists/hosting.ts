import { wordSet } from "./word_set.ts";

/** Self-service pages, site builders, serverless hosts and dynamic DNS. */
export const FREE_HOSTING = wordSet(`
  000webhostapp.com amplifyapp.com appspot.com azurestaticapps.net azurewebsites.net blogspot.com carrd.co
  cloudfunctions.net codeberg.page ddns.net deno.dev duckdns.org dyndns.org dynu.net dynv6.net epizy.com
  express.adobe.com firebaseapp.com fly.dev framer.app framer.website gamma.app gitbook.io github.io gitlab.io
  glitch.me godaddysites.com herokuapp.com hopto.org hostingersite.com infinityfreeapp.com jimdofree.com jimdosite.com
  lovable.app mooo.com my.canva.site mybluehost.me mystrikingly.com neocities.org netlify.app nip.io no-ip.org
  notion.site on.aws ondigitalocean.app onrender.com pages.dev pantheonsite.io pythonanywhere.com r2.dev railway.app
  repl.co replit.app replit.dev rf.gd run.app script.google.com site123.me sites.google.com square.site sslip.io
  streamlit.app surge.sh sway.cloud.microsoft sway.office.com sytes.net telegra.ph tiiny.site tilda.ws translate.goog
  vercel.app web.app web.core.windows.net webflow.io webnode.page weebly.com weeblysite.com wixsite.com wixstudio.com
  wordpress.com workers.dev wuaze.com yolasite.com zapto.org
`);

/** Services where anyone can publish a form. */
export const FORM_BUILDERS = wordSet(`
  123formbuilder.com cognitoforms.com fillout.com forms.app forms.cloud.microsoft forms.gle forms.google.com
  forms.microsoft.com forms.office.com forms.yandex.com formsite.com formspree.io formstack.com framaforms.org
  hsforms.com jotform.com paperform.co tally.so typeform.com wufoo.com zohopublic.com
`);

/** Services that give a private machine a public address. */
export const TUNNELS = wordSet(`
  devtunnels.ms lhr.life loca.lt localhost.run localtunnel.me loclx.io ngrok-free.app ngrok-free.dev ngrok.app
  ngrok.dev ngrok.io pagekite.me pinggy.link portmap.io serveo.net trycloudflare.com
`);

/** Public gateways to IPFS and its like. */
export const IPFS_GATEWAYS = wordSet(`
  4everland.io arweave.net cf-ipfs.com cloudflare-ipfs.com dweb.link eth.limo gateway.pinata.cloud infura-ipfs.io
  ipfs.fleek.co ipfs.io mypinata.cloud nftstorage.link w3s.link
`);

/** Buckets that any customer can fill. */
export const OBJECT_STORAGE = wordSet(`
  aliyuncs.com amazonaws.com appdomain.cloud backblazeb2.com blob.core.windows.net contabostorage.com
  digitaloceanspaces.com firebasestorage.googleapis.com linodeobjects.com myqcloud.com r2.cloudflarestorage.com
  scw.cloud storage.cloud.google.com storage.googleapis.com storage.yandexcloud.net vultrobjects.com wasabisys.com
`);

/** Drives and transfer services where anyone can put a file. */
export const FILE_SHARING = wordSet(`
  1drv.ms 4shared.com box.com catbox.moe cdn.discordapp.com disk.yandex.ru docs.google.com docsend.com drive.google.com
  drive.usercontent.google.com dropbox.com dropboxusercontent.com file.io filemail.com fromsmash.com gofile.io
  grosfichiers.com mediafire.com mega.io mega.nz onedrive.live.com pcloud.com pixeldrain.com raw.githubusercontent.com
  sendspace.com sharepoint.com swisstransfer.com transfer.sh transfernow.net we.tl wetransfer.com
`);

import { wordSet } from "./word_set.ts";

/** Services that honestly send in their customers' names. */
export const SENDING_PLATFORMS = wordSet(`
  adobesign.com adp.com airbnb.com ariba.com asana.com atlassian.com atlassian.net bamboohr.com bill.com booking.com
  box.com calendly.com canva.com chargebee.com concursolutions.com coupahost.com doctolib.fr docusign.com docusign.net
  dropbox.com dropboxmail.com ebay.com echosign.com etsy.com eventbrite.com expensify.com figma.com freshbooks.com
  freshdesk.com freshservice.com github.com gitlab.com google.com greenhouse-mail.io greenhouse.io gusto.com
  helloasso.com hellosign.com helpscout.net hubspot.com icims.com ilucca.net indeed.com intercom-mail.com intuit.com
  leboncoin.fr lever.co linkedin.com lucca.fr marketplace.amazon.co.uk marketplace.amazon.com marketplace.amazon.de
  marketplace.amazon.fr meetup.com monday.com myworkday.com notion.so opentable.com pandadoc.net payfit.com paypal.com
  pennylane.com personio.com personio.de qualtrics.com salesforce.com service-now.com sharepointonline.com shopify.com
  shopifyemail.com signnow.com slack.com smartrecruiters.com squareup.com stripe.com substack.com successfactors.com
  surveymonkey.com trello.com wetransfer.com workable.com workday.com xero.com yousign.app yousign.com zendesk.com
  zoom.us
`);

/** Domains whose subdomains are customers' names, and CDN alias suffixes. */
export const TENANT_HOSTS = wordSet(`
  akadns.net akamaized.net atlassian.net auth0.com awsapps.com azureedge.net b2clogin.com bamboohr.com box.com
  cdn.cloudflare.net coupahost.com dynamics.com edgekey.net edgesuite.net egnyte.com fastly.net force.com freshdesk.com
  freshservice.com icims.com ilucca.net list-manage.com mcas.ms monday.com my.site.com myshopify.com myworkday.com
  myworkdayjobs.com narvar.com okta-emea.com okta.com onelogin.com onmicrosoft.com personio.de qualtrics.com
  recruitee.com salesforce.com service-now.com sharefile.com sharepoint.com slack.com statuspage.io substack.com
  teamtailor.com trafficmanager.net webex.com zendesk.com zoom.us
`);

/** The usual footer links: social networks, app stores and maps. */
export const SOCIAL_SITES = wordSet(`
  apps.apple.com bsky.app facebook.com fb.com flickr.com instagram.com itunes.apple.com linkedin.com maps.app.goo.gl
  maps.apple.com maps.google.com mastodon.social open.spotify.com openstreetmap.org pinterest.com pinterest.fr
  play.google.com podcasts.apple.com reddit.com snapchat.com threads.com threads.net tiktok.com tripadvisor.com
  trustpilot.com twitch.tv twitter.com vimeo.com waze.com whatsapp.com x.com xing.com yelp.com youtu.be youtube.com
`);

/** Where meeting invitations lead. */
export const MEETING_SITES = wordSet(`
  cal.com calendar.google.com calendly.com chime.aws doodle.com goto.com gotomeeting.com gotowebinar.com join.skype.com
  livestorm.co meet.google.com meet.jit.si ringcentral.com teams.cloud.microsoft teams.live.com teams.microsoft.com
  tel.meet webex.com whereby.com zoom.com zoom.us zoomgov.com
`);

/** Where honest invoices send people to pay. */
export const PAYMENT_PROVIDERS = wordSet(`
  adyen.com authorize.net bill.com chargebee.com checkout.com gocardless.com helloasso.com intuit.com klarna.com
  lyra.com mollie.com monetico-services.com paddle.com paybox.com payfip.gouv.fr paypal.com payplug.com payzen.eu
  squareup.com stripe.com sumup.com systempay.fr wise.com worldpay.com xero.com
`);

/** Services that put rating and survey forms in mail. */
export const SURVEY_PROVIDERS = wordSet(`
  alchemer.com asknice.ly avis-verifies.com bazaarvoice.com delighted.com feefo.com getfeedback.com medallia.com
  qualtrics.com questionpro.com research.net smartsurvey.co.uk surveygizmo.com surveymonkey.com survicate.com
  trustpilot.com typeform.com yotpo.com
`);

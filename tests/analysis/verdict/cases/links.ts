import { ACCOUNT_ALERT, anchor, ELSEWHERE, FIRM, from, PERSON, ROLE, says } from "../support.ts";

const TRACKER = "https://u1.ct.sendgrid.net/ls/click?upn=x";
const BULK = { "List-Unsubscribe": "<mailto:u@lanternfold.example>" };
const safeLink = (url) =>
  `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=ivo%40recipient.example`;
const google = (url) => `https://www.google.com/url?q=${encodeURIComponent(url)}`;

export const LINKS = {
  link_deceptive: {
    fires: {
      "another site shown": [25, anchor(ELSEWHERE, "https://bank.example.com")],
      "the same behind a gateway": [25, anchor(safeLink(ELSEWHERE), "https://bank.example.com")],
      "a mailing's unlisted tracker": [10, from(FIRM, { headers: BULK, ...anchor(ELSEWHERE, "www.example.com") })],
      "a brand shown on the sender's own link": [25, from(ROLE, anchor("https://wexmoor.example/a", "www.paypal.com"))],
    },
    spares: {
      "a file name shown": anchor(ELSEWHERE, "report.pdf"),
      "a newsletter's tracked link": from(FIRM, anchor(TRACKER, "www.example.com")),
      "the sender's own click counter": from(FIRM, anchor("https://click.lanternfold.example/1", "www.example.com")),
      "Safe Links": anchor(safeLink("https://example.com/"), "example.com"),
    },
  },
  link_lookalike_domain: {
    fires: {
      "a digit for a letter": [25, anchor("https://paypa1.example/")],
      "a brand in the subdomains": [25, anchor("https://paypal.com.elsewhere.example/")],
    },
    spares: {
      "a tenant": anchor("https://recipient.sharepoint.com/"),
      "a CDN alias": anchor("https://www.paypal.com.edgekey.net/"),
      "a brand in the path": anchor("https://news.example/paypal.com"),
    },
  },
  link_userinfo: {
    fires: {
      "a user name": [25, anchor("https://login@elsewhere.example/")],
      "a domain as the user name": [40, anchor("https://bank.example@elsewhere.example/")],
      "a Message-ID inside a link": [5, { text: "See https://20261006.4410@lists.example/raw" }],
      "a sample in plain text": [5, { text: "Try https://user:secret@db.example/ first" }],
    },
    spares: { "an @ in the path": anchor("https://social.example/@mara") },
  },
  link_dangerous_scheme: {
    fires: {
      "a search handler": [25, anchor("search-ms:query=a")],
      "a public share": [25, anchor("file://192.0.2.1/a")],
    },
    spares: {
      "a share that plain text names": { text: "> See file://files.example/a" },
      "an intranet share": anchor("file://files01/a"),
      "an inert script": anchor("javascript:void(0)"),
    },
  },
  link_idn_mixed: {
    fires: { "two scripts": [25, anchor("https://w\u0435xmoor.example/")] },
    spares: {
      "a word that runs into a link": { text: "www.wexmoor.comместо" },
      "accents": anchor("https://crêperie.example/"),
      "a script under its own suffix": anchor("https://сор.рф/"),
    },
  },
  link_ip_host: {
    fires: {
      "a dotted address": [10, anchor("http://192.0.2.1/")],
      "a bounce that quotes a server": [5, { top: ["Return-Path: <>"], text: "550 see http://192.0.2.1/help" }],
      "a number": [25, anchor("http://3221225985/")],
    },
    spares: {
      "a private address": anchor("http://10.0.0.5/"),
    },
  },
  link_text_unverifiable: {
    fires: {
      "a tracker": [5, from(FIRM, anchor(TRACKER, "www.example.com"))],
    },
    spares: {
      "the sender's own site shown": from(FIRM, anchor(TRACKER, "www.lanternfold.example")),
      "an established sender": from("news@dhl.com", anchor(TRACKER, "www.example.com")),
    },
  },
  link_odd_port: {
    fires: { "a public host": [5, anchor("https://elsewhere.example:8443/")] },
    spares: {
      "the default port": anchor("https://elsewhere.example:443/"),
      "an intranet host": anchor("http://wiki:8080/"),
    },
  },
  link_hosted_page: {
    fires: {
      "a preview": [5, anchor("https://an-invented-name.pages.dev/")],
      "a lure": [25, from(PERSON, says(ACCOUNT_ALERT, "https://an-invented-name.pages.dev/"))],
    },
    spares: { "an image": { html: '<img src="https://an-invented-name.pages.dev/a.png">' } },
  },
  link_open_redirect: {
    fires: { "a search engine": [10, anchor(google(ELSEWHERE))], "a chain": [25, anchor(google(google(ELSEWHERE)))] },
    spares: {
      "a gateway": anchor(safeLink(ELSEWHERE)),
      "the redirector's own notice": from("calendar-notification@google.com", anchor(google(ELSEWHERE))),
    },
  },
  link_shortener: {
    fires: { "a public shortener": [5, anchor("https://bit.ly/x")] },
    spares: { "an owned short domain": anchor("https://youtu.be/x") },
  },
  link_recipient_embedded: {
    fires: {
      "the fragment": [10, anchor(`${ELSEWHERE}#ivo@recipient.example`)],
      "base64": [10, anchor(`${ELSEWHERE}/${btoa("ivo@recipient.example")}`)],
    },
    spares: {
      "an unsubscribe link": anchor(`${ELSEWHERE}/ivo@recipient.example`, "Unsubscribe"),
      "Safe Links' own data": anchor(safeLink(ELSEWHERE)),
    },
  },
  link_dangerous_download: {
    fires: {
      "a program": [10, anchor(`${ELSEWHERE}.exe`)],
      "one shown as a document": [25, anchor(`${ELSEWHERE}.exe`, "bill.pdf")],
    },
    spares: {
      "a vendor's release": from(FIRM, anchor("https://lanternfold.example/setup.exe")),
      "a script source": anchor(`${ELSEWHERE}.js`),
    },
  },
  link_suspicious_tld: {
    fires: { "an abused suffix": [5, anchor("https://an-invented-name.top/")] },
    spares: { "a file name": { text: "See archive.zip" } },
  },
  link_brand_mismatch: {
    fires: { "any text": [25, from("DHL Express <a@wexmoor.example>", says("Hello.", ELSEWHERE))] },
    spares: { "a link to the brand": from("DHL Express <a@wexmoor.example>", says("Hello.", "https://www.dhl.com/")) },
  },
  links_rewritten: {
    fires: { "Safe Links": [0, anchor(safeLink(ELSEWHERE))] },
    spares: { "a tracker": anchor(TRACKER) },
  },
};

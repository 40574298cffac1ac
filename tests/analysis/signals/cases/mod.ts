import { anchor, attached, PASS, received } from "../support.ts";

export const CASES = {
  link_deceptive: {
    fires: { "another site shown": [25, anchor("https://evil.example.net/", "https://bank.example.com")] },
    spares: {
      "a file name shown": anchor("https://files.example.net/", "report.pdf"),
      "a tracked newsletter link": anchor("https://u1.ct.sendgrid.net/ls/click?upn=x", "www.example.com"),
      "Safe Links": anchor(
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.com%2F",
        "example.com",
      ),
    },
  },
  link_userinfo: {
    fires: { "a user name": [25, anchor("https://login@evil.example/")] },
    spares: { "an @ in the path": anchor("https://social.example/@mara") },
  },
  link_ip_host: {
    fires: { "a dotted address": [10, anchor("http://192.0.2.1/")], "a number": [25, anchor("http://3221225985/")] },
    spares: { "a version in text": { text: "Release 10.2.0.1 is out" } },
  },
  html_form: {
    fires: { "a foreign target": [10, { html: '<form action="https://other.example/"><input name=q></form>' }] },
    spares: { "the sender's own target": { html: '<form action="https://sender.example/"><input name=q></form>' } },
  },
  link_shortener: {
    fires: { "a public shortener": [5, anchor("https://bit.ly/x")] },
    spares: { "an owned short domain": anchor("https://youtu.be/x") },
  },
  link_suspicious_tld: {
    fires: { "an abused suffix": [5, anchor("https://an-invented-name.top/")] },
    spares: { "a file name": { text: "See archive.zip" } },
  },
  from_multiple: {
    fires: { "two headers": [25, { top: ["From: a@one.example"] }] },
    spares: { "identical copies": { top: ["From: mara@sender.example"] } },
  },
  reply_to_mismatch: {
    fires: { "another domain": [5, { headers: { "Reply-To": "a@other.example" } }] },
    spares: { "a subdomain": { headers: { "Reply-To": "a@help.sender.example" } } },
  },
  attachment_executable: {
    fires: { "a script": [40, attached("a.vbs")] },
    spares: { "a signature": attached("smime.p7s") },
  },
  attachment_container: { fires: { "a disk image": [25, attached("a.iso")] }, spares: { "a card": attached("a.vcf") } },
  attachment_bidi_name: {
    fires: { "an override": [40, attached("scan\u202efdp.exe")] },
    spares: { "a Hebrew name": attached("\u200fשלום.pdf") },
  },
  attachment_double_extension: {
    fires: { "pdf then exe": [25, attached("a.pdf.exe")] },
    spares: { "tar then gz": attached("a.tar.gz") },
  },
  dmarc_fail_enforced: {
    fires: { "p=reject": [25, { top: received("spf=fail; dmarc=fail (p=reject) header.from=sender.example") }] },
    spares: { "p=none": { top: received("dmarc=fail (p=none) header.from=sender.example") } },
  },
  dmarc_fail: {
    fires: { "p=none": [10, { top: received("dmarc=fail (p=none) header.from=sender.example") }] },
    spares: { "no record": { top: received("dmarc=none header.from=sender.example") } },
  },
  spf_fail: {
    fires: { "a failure": [10, { top: received("spf=fail smtp.mailfrom=sender.example") }] },
    spares: {
      "an aligned signature": { top: received("spf=fail smtp.mailfrom=a.example; dkim=pass header.d=sender.example") },
    },
  },
  dkim_fail: {
    fires: { "a failure": [5, { top: received("dkim=fail header.d=sender.example") }] },
    spares: { "one of two passing": { top: received("dkim=fail header.d=a.example; dkim=pass header.d=b.example") } },
  },
  content_not_inspected: {
    fires: {
      "an encrypted body": [0, attached("smime.p7m", "x", "application/pkcs7-mime")],
      "padding": [25, { top: Array(200).fill("Received: by a.example; 6 Oct 2026 09:00:00 +0000") }],
    },
    spares: { "a plain message": {} },
  },
  auth_not_available: { fires: { "no results": [0, {}] }, spares: { "recorded results": { top: received(PASS) } } },
};

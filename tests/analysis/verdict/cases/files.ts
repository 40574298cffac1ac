import { mail } from "../../../support/mail.ts";
import { iso, zip } from "../../../support/files/archives.ts";
import { docx } from "../../../support/files/office.ts";
import { buildPdf } from "../../../support/files/pdf.ts";
import { qrPng } from "../../../support/files/qr.ts";
import { ACCOUNT_ALERT, anchor, attached, ELSEWHERE, FIRM, from, PERSON } from "../support.ts";

const QR = attached("code.png", await qrPng(ELSEWHERE), "image/png");
const LOCKED = attached("a.zip", zip([{ name: "a.pdf", encrypted: true }]));
const MACRO = attached("a.docm", docx({ parts: { "word/vbaProject.bin": "harmless" } }));
const page = (html) => attached("a.html", `<html><body>${html}</body></html>`, "text/html");
const svg = (inside) => attached("a.svg", `<svg xmlns="http://www.w3.org/2000/svg">${inside}</svg>`, "image/svg+xml");
const pdf = (parts) => attached("a.pdf", buildPdf(parts), "application/pdf");
const invitation = (text) =>
  attached(
    "a.ics",
    `BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nDESCRIPTION:${text}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`,
    "text/calendar",
  );

export const FILES = {
  attachment_executable: {
    fires: { "a script": [40, attached("a.vbs")] },
    spares: { "a signature": attached("smime.p7s"), "a name that is a domain": attached("example.com") },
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
  attachment_type_mismatch: {
    fires: { "a page named .pdf": [25, attached("a.pdf", "<html><body>Hello</body></html>")] },
    spares: {
      "a page named .xls": attached("a.xls", "<html><table></table></html>"),
      "a PNG named .jpg": attached("a.jpg", QR.files[0].content),
    },
  },
  archive_dangerous_content: {
    fires: {
      "a program in a nested archive": [
        40,
        attached("a.zip", zip([{ name: "b.zip", content: zip([{ name: "c.exe" }]) }])),
      ],
      "a shortcut in a disk image": [40, attached("a.iso", iso([{ name: "a.lnk", content: "x" }]))],
      "source code": [10, attached("a.zip", zip(Array.from({ length: 15 }, (_, i) => ({ name: `src/${i}.js` }))))],
    },
    spares: {
      "documents": attached("a.zip", zip([{ name: "notes.txt" }])),
      "an Office file": attached("a.docx", docx()),
    },
  },
  attachment_html_active: {
    fires: {
      "a password field": [40, page('<input type="password">')],
      "a smuggled download": [40, page('<script>new Blob([atob("aGk=")])</script>')],
      "a redirect": [40, page(`<script>location.href = "${ELSEWHERE}"</script>`)],
    },
    spares: {
      "a receipt": page("Thank you"),
      "an AMP part": attached(null, "<html><script>location = 1</script></html>", "text/x-amp-html"),
    },
  },
  attachment_svg_active: {
    fires: { "a script": [40, svg("<script></script>")], "a handler": [40, svg('<a onclick="1"></a>')] },
    spares: { "a logo": svg('<circle r="4"/>') },
  },
  attachment_macro: {
    fires: {
      "a VBA project": [25, MACRO],
      "an order to enable it": [40, { text: "Click Enable Content to read it.", ...MACRO }],
      "the extension alone": [10, attached("a.docm", docx())],
    },
    spares: { "a plain document": attached("a.docx", docx()) },
  },
  attachment_remote_template: {
    fires: {
      "a remote template": [25, attached("a.docx", docx({ relationships: [["attachedTemplate", ELSEWHERE]] }))],
    },
    spares: { "a hyperlink": attached("a.docx", docx({ relationships: [["hyperlink", ELSEWHERE]] })) },
  },
  pdf_active: {
    fires: { "a script on opening": [25, pdf({ catalog: "/OpenAction << /S /JavaScript /JS (go()) >>" })] },
    spares: { "a page view": pdf({ catalog: "/OpenAction [3 0 R /Fit]" }) },
  },
  attachment_html: {
    fires: { "a static page": [10, page("Thank you")] },
    spares: { "Apple Mail's fragment": attached("ATT00001.htm", "<html></html>", "text/html"), "a logo": svg("") },
  },
  archive_encrypted: {
    fires: {
      "no password": [10, LOCKED],
      "the password in the body": [25, { text: "The password of the archive is 4410.", ...LOCKED }],
    },
    spares: { "a plain archive": attached("a.zip", zip([{ name: "a.txt" }])) },
  },
  vulnerability_mark: {
    fires: { "a handler": [25, anchor("ms-msdt:harmless")] },
    spares: { "a quoted id": { text: "Please patch CVE-2022-30190." } },
  },
  qr_code_link: {
    fires: {
      "a stranger's link": [10, from(PERSON, QR)],
      "a lure": [25, from(PERSON, { text: ACCOUNT_ALERT, ...QR })],
    },
    spares: { "a ticket": from(FIRM, attached("code.png", await qrPng("https://lanternfold.example/t"), "image/png")) },
  },
  pdf_link_lure: {
    fires: { "one foreign link": [10, from(FIRM, pdf({ link: ELSEWHERE }))] },
    spares: { "an invoice that links to its sender": from(FIRM, pdf({ link: "https://lanternfold.example/pay" })) },
  },
  calendar_lure: {
    fires: { "an account alert": [10, from(PERSON, invitation(`${ACCOUNT_ALERT} ${ELSEWHERE}`))] },
    spares: { "a meeting": from(PERSON, invitation("Sign in to join https://teams.microsoft.com/l/meetup-join/1")) },
  },
  attached_message: {
    fires: {
      "honest mail": [0, attached("original.eml", mail(), "message/rfc822")],
      "a dangerous message": [40, attached("original.eml", mail(attached("a.exe")), "message/rfc822")],
    },
    spares: { "a text file": attached("notes.txt") },
  },
  content_not_inspected: {
    fires: {
      "an encrypted body": [0, attached("smime.p7m", "x", "application/pkcs7-mime")],
      "padding": [25, { top: Array(200).fill("Received: by a.example; 6 Oct 2026 09:00:00 +0000") }],
    },
    spares: { "a plain message": {} },
  },
};

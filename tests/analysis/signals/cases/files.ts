import { mail } from "../../../support/mail.ts";
import { attached } from "../support.ts";

export const FILES = {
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
  attached_message: {
    fires: { "a report": [0, attached("original.eml", mail(), "message/rfc822")] },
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

/** What a bounce, a receipt or an abuse report says of the message that it is about. */
import { isPublicIp, normalizeIp, type Omissions } from "../common/mod.ts";
import { findEmails } from "../links/mod.ts";
import { decodeText } from "../bytes/mod.ts";
import type { MessageFile } from "../message/mod.ts";
import { parseReceived } from "./received.ts";

/** For all the report parts of a message. A header block seldom passes a tenth of it. */
const MAX_REPORT_BYTES = 256 * 1024;

/** RFC 6522, 3464, 8098, 5965 and 6533. */
const REPORT_TYPE =
  /^(?:text\/rfc822-headers|message\/(?:rfc822-headers|global-headers|feedback-report|(?:global-)?(?:delivery-status|disposition-notification)))$/;
const FIELD = /^([\w-]{1,80}):(.*)/gm;
/** Message ids look like addresses, so only these fields are searched for one. */
const MAILBOX_FIELD =
  /^(?:(?:resent-)?(?:from|sender|to|cc)|reply-to|return-path|delivered-to|(?:original|final|removal)-recipient|original-(?:mail-from|rcpt-to))$/;
const HOST_FIELD = /^(?:source-ip|x-(?:originating|sender)-ip|reported-domain|(?:remote|reporting|received-from)-mta)$/;

export interface ReportedValues {
  addresses: string[];
  /** Names in lower case, and public IP addresses. */
  hosts: string[];
}

export function readReportParts(files: readonly MessageFile[], omissions: Omissions): ReportedValues {
  const values: ReportedValues = { addresses: [], hosts: [] };
  let room = MAX_REPORT_BYTES;
  for (const { contentType, bytes, charset } of files) {
    if (!REPORT_TYPE.test(contentType)) continue;
    const text = decodeText(bytes.subarray(0, room), charset).replace(/\r?\n[ \t]/g, " ");
    for (const [, name, value] of text.matchAll(FIELD)) addField(values, { key: name.toLowerCase(), value });
    if ((room -= bytes.length) >= 0) continue;
    const size = MAX_REPORT_BYTES / 1024;
    omissions.add({
      what: {
        en: `Returned headers and delivery reports past the first ${size} KiB`,
        fr: `En-têtes retournés et rapports de remise au-delà des ${size} premiers Kio`,
      },
    });
    break;
  }
  return values;
}

function addField({ addresses, hosts }: ReportedValues, { key, value }: { key: string; value: string }): void {
  if (MAILBOX_FIELD.test(key)) {
    for (const address of findEmails(value)) addresses.push(address);
  } else if (key === "received") {
    const { ip } = parseReceived({ name: key, key, value: value.trim(), position: 0 });
    if (ip && isPublicIp(ip)) hosts.push(ip);
  } else if (HOST_FIELD.test(key)) {
    // As in `dns; mx.a.example (192.0.2.1)`.
    for (const word of value.slice(value.indexOf(";") + 1).toLowerCase().split(/[\s()[\]]+/)) {
      const ip = normalizeIp(word);
      if (ip ? isPublicIp(ip) : /^[a-z\d][a-z\d.-]*[a-z]\.?$/.test(word)) hosts.push(ip ?? word.replace(/\.$/, ""));
    }
  }
}

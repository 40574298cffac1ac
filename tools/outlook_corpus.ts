/** Sends the .msg and TNEF files of `DIR/mail/outlook` through a real server, and checks what each one gives. */
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import msgreader from "@kenjiuno/msgreader";
import type { EmlAnalysis } from "../analysis/contract.ts";
import { createKey, startServer } from "../tests/support/process.ts";

const MSG_FILES = 28;
const UNSENT = 8;
const TNEF_CARRIER = "From: ann@shop.example\r\nSubject: Files\r\nContent-Transfer-Encoding: base64\r\n" +
  "Content-Type: application/ms-tnef; name=winmail.dat\r\n\r\n";

/** As Debian's `tnef` lists them. The files without members hold a body only. */
const TNEF_MEMBERS = new Map([
  ["MAPI_ATTACH_DATA_OBJ.tnef", 3],
  ["attachments.tnef", 2],
  ["body.tnef", 0],
  ["long-filename.tnef", 1],
  ["missing-filenames.tnef", 4],
  ["one-file.tnef", 1],
  ["rtf.tnef", 0],
  ["triples.tnef", 0],
  ["two-files.tnef", 2],
  ["unicode-mapi-attr-name.tnef", 4],
]);

const folder = join(Deno.args[0] ?? "", "mail", "outlook");
if (!existsSync(folder)) {
  console.error("Usage: deno run -P=tools tools/outlook_corpus.ts DIR\nDIR must hold mail/outlook.");
  Deno.exit(2);
}
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

/** A value may be absent only where msgreader, an independent reader, finds none either. */
function msgFaults(path: string, { bytes, analysis }: { bytes: Uint8Array; analysis: EmlAnalysis }): string[] {
  const reference = new msgreader.default(new DataView(bytes.buffer)).getFileData();
  const { message, body, attachments } = analysis;
  const faults = [];
  // A sender that msgreader knows only by a directory path has no address, and must keep its name.
  const isNamedOnly = reference.senderEmail?.startsWith("/") && !reference.senderSmtpAddress;
  for (
    const [field, found, expected, cause] of [
      [
        "sender",
        isNamedOnly ? message.from.name === reference.senderName : message.from.address,
        !((reference.messageFlags ?? 0) & UNSENT) || reference.senderEmail,
        "an unsent draft",
      ],
      ["subject", message.subject, reference.subject, "left empty by its author"],
      ["body", body?.text?.trim() || body?.html, true, ""],
    ]
  ) {
    if (!found && expected) faults.push(`no ${field}`);
    else if (!found) console.log(`${path}: no ${field}, and msgreader finds none (${cause})`);
  }
  // msgreader takes every 8-bit string for Latin-1, so those are not compared.
  const subject = reference.subject?.trim() ?? "";
  if (!/[\x80-\xff]/.test(subject) && message.subject !== subject) faults.push("another subject");
  const expected = reference.attachments ?? [];
  // msgreader does not open a signed message, and lists its envelope as the one attachment.
  if (reference.messageClass?.endsWith("MultipartSigned")) {
    if (attachments.length < 2) faults.push("signed content not opened");
  } else if (attachments.length !== expected.length) {
    faults.push(`${attachments.length} attachments for ${expected.length}`);
  } else {
    const lost = expected.filter((one, index) => !one.innerMsgContent && one.contentLength !== attachments[index].size);
    faults.push(...lost.map(({ fileName }) => `another size for ${fileName}`));
  }
  return faults;
}

function tnefFaults(path: string, { attachments }: EmlAnalysis): string[] {
  const expected = TNEF_MEMBERS.get(basename(path));
  const members = attachments[0]?.entries?.filter(({ name, sha256 }) => name && sha256 && !name.includes("/")) ?? [];
  if (attachments[0]?.detected_type !== "application/ms-tnef") return ["not seen as TNEF"];
  if (expected === 0) console.log(`${path}: no members (it holds a body only)`);
  return members.length === expected ? [] : [`${members.length} members for ${expected}`];
}

const passed = { msg: 0, tnef: 0 };
{
  await using server = await startServer();
  const { key } = await createKey(server.env, ["--per-minute", "1000000", "--per-day", "1000000"]);
  for (const path of paths.filter((path) => /\.(?:msg|tnef)$/.test(path))) {
    const kind = path.endsWith(".msg") ? "msg" : "tnef";
    const bytes = await Deno.readFile(join(folder, path));
    const response = await fetch(`${server.url}/v1/eml/analyze?include=body`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/octet-stream" },
      body: kind === "msg" ? bytes : TNEF_CARRIER + bytes.toBase64(),
    });
    const analysis = await response.json();
    const check = () => kind === "msg" ? msgFaults(path, { bytes, analysis }) : tnefFaults(path, analysis);
    const faults = response.ok ? check() : [`status ${response.status}`];
    if (faults.length) console.log(`FAILED ${path}: ${faults.join("; ")}`);
    else passed[kind]++;
  }
}
console.log(`${passed.msg} of ${MSG_FILES} .msg files and ${passed.tnef} of ${TNEF_MEMBERS.size} TNEF files agree`);
Deno.exit(passed.msg === MSG_FILES && passed.tnef === TNEF_MEMBERS.size ? 0 : 1);

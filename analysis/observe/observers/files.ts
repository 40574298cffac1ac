/** What inspecting the attachments found. */
import type { AttachmentFacts, TypedFinding } from "../../attachments/mod.ts";
import type { FindingKind } from "../../vocabulary.ts";
import { bySender, type Observer, type Sighting } from "../observation.ts";

/** An archive with this many scripts, and no other program, is most likely source code. */
const MIN_SOURCE_SCRIPTS = 5;
const ALTERNATIVE_BODY = /^text\/(?:x-amp-html|watch-html)$/;
const RISKY_MEMBER: FindingKind[] = ["executable", "container", "disguised_name"];
const ACTIVE: FindingKind[] = ["credential_form", "smuggling", "redirect"];

/** The attachment's digest, and its member's when the finding is about one. */
function sight({ attachment }: AttachmentFacts, evidence: string, path: string | null = null): Sighting {
  const digests = [attachment.sha256, attachment.entries.find(({ name }) => name === path)?.sha256];
  return { evidence, suspects: digests.flatMap((value) => value ? { type: "sha256", value } : []) };
}

function finds(
  kinds: FindingKind[],
  holds: (finding: TypedFinding, of: AttachmentFacts) => boolean = () => true,
): Observer {
  return bySender(({ attachments }) =>
    attachments.flatMap((of) =>
      of.findings.filter((finding) => kinds.includes(finding.kind) && holds(finding, of)).map(({ file, detail }) => {
        const place = file === null ? of.label : `${of.label} → ${file}`;
        return sight(of, detail ? `${place} (${detail})` : place, file);
      })
    )
  );
}

function anyFile(holds: (file: AttachmentFacts) => boolean): Observer {
  return bySender(({ attachments }) => attachments.filter(holds).map((file) => sight(file, file.label)));
}

function isItself({ findings }: AttachmentFacts, kind: FindingKind): boolean {
  return findings.some((finding) => finding.kind === kind && finding.file === null);
}

function isSourceFile({ detected, name }: AttachmentFacts): boolean {
  return detected === "text" && /^(?:js|ps1|vb)$/.test(name.extension ?? "") && !name.doubleExtension;
}

function isSourceMember({ kind, type }: TypedFinding, { attachment }: AttachmentFacts): boolean {
  return kind === "executable" && (type === "text" || type === "jar" || type === "html") &&
    attachment.entries.filter(({ dangerous }) => dangerous).length >= MIN_SOURCE_SCRIPTS;
}

export const FILES = {
  file_program: anyFile((file) => isItself(file, "executable") && !isSourceFile(file)),
  file_source_script: anyFile((file) => isItself(file, "executable") && isSourceFile(file)),
  file_container: anyFile((file) => isItself(file, "container")),
  file_name_reversed: anyFile(({ name }) => name.reversed),
  file_name_doubled: anyFile(({ name }) => name.doubleExtension),
  file_mislabelled: finds(["type_mismatch"]),
  member_dangerous: finds(RISKY_MEMBER, (finding, of) => finding.file !== null && !isSourceMember(finding, of)),
  member_source_script: finds(RISKY_MEMBER, (finding, of) => finding.file !== null && isSourceMember(finding, of)),
  page_active: finds(
    ACTIVE,
    ({ type }, of) => (type === "html" || type === "mhtml") && !ALTERNATIVE_BODY.test(of.attachment.content_type),
  ),
  /** Not inline, not one of Apple Mail's fragments, and not a mere logo. */
  page_attached: anyFile(({ name, type, links, label, attachment }) =>
    name.kind === "web" && !attachment.inline && !/^ATT\d+\.html?$/i.test(label) &&
    (type !== "svg" || links.some(({ source }) => source === "href"))
  ),
  svg_active: finds(["script", ...ACTIVE], ({ type }) => type === "svg"),
  document_macro: finds(["macro", "dde"]),
  document_macro_extension: anyFile(({ name, findings }) => name.kind === "macro" && !findings.length),
  document_loads_remote: finds(["remote_object"]),
  pdf_runs_on_opening: finds(["pdf_launch", "pdf_auto_script"]),
  pdf_has_script: finds(["pdf_script"]),
  file_encrypted: finds(["encrypted"]),
  archive_encrypted: finds(["encrypted"], ({ type }) => type === "zip" || type === "rar" || type === "7z"),
  equation_in_rtf: finds(["equation_object"], (_, of) => of.type === "rtf"),
  vulnerability_marked: bySender(({ resemblances }) =>
    resemblances.map(({ id, evidence, isAlsoHonest }) => !isAlsoHonest && `${id}: ${evidence[0]}`)
  ),
  vulnerability_marked_faintly: bySender(({ resemblances }) =>
    resemblances.map(({ id, evidence, isAlsoHonest }) => isAlsoHonest && `${id}: ${evidence[0]}`)
  ),
};

/** Which messages a change of policy moves to another level. */
import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { findMail, type Mail } from "../sources/mod.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { choosePolicy } from "../policy_file.ts";
import { readFileLimits } from "../settings.ts";
import { messageOf, printError, printJson, printLines } from "../terminal.ts";
import { type Change, changeOf, describeChanges } from "./changes.ts";
import type { EvaluateOptions } from "./evaluate.ts";
import { Judge } from "./judge.ts";
import { type Label, labelOf, type Problem, readTable, tableOf } from "./samples.ts";

/** Also the number of messages in flight, which bounds memory. */
const WORKERS = Math.min(navigator.hardwareConcurrency, 4);

/** A bad file is reported and left out, and the command fails at the end. */
export async function compare(path: string, options: EvaluateOptions & { against: string }): Promise<void> {
  const { environment } = options;
  const before = await choosePolicy(options.against, environment);
  const after = await choosePolicy(options.policy, environment);
  if (!after) throw new Error("--against needs a policy to compare with: give --policy FILE.");
  const messages = findMessages(resolveTyped(path, environment), environment);
  const changes: Change[] = [], skipped: Problem[] = [];
  let compared = 0;
  using judge = await Judge.start(WORKERS, environment);
  await Promise.all(Array.from({ length: WORKERS }, async () => {
    for await (const { mail, file, label } of messages) {
      try {
        if ("error" in mail) throw mail.error;
        // A worker takes the bytes that it is given.
        const old = await judge.verdictOf({ name: file, bytes: mail.bytes.slice() }, before);
        const now = await judge.verdictOf(mail, after);
        if (old.level !== now.level) changes.push({ file, label, ...changeOf(old, now) });
        compared++;
      } catch (error) {
        skipped.push({ file, reason: messageOf(error) });
      }
    }
  }));
  if (compared + skipped.length === 0) throw new Error("No messages were found.");
  for (const list of [changes, skipped]) list.sort((a, b) => a.file.localeCompare(b.file, "en", { numeric: true }));
  if (options.json) printJson({ compared, changed: changes, skipped });
  else printLines(describeChanges(changes, compared));
  for (const { file, reason } of skipped) printError(`${file}: ${reason}`);
  if (skipped.length > 0) {
    throw new Error(`The comparison leaves out ${skipped.length} of ${compared + skipped.length} messages.`);
  }
}

/** Those of a table of labels, or else all that `analyze` would find, labelled by their top folder if it is a label. */
async function* findMessages(
  path: string,
  environment: Environment,
): AsyncGenerator<{ mail: Mail; file: string; label: Label | null }> {
  if (!existsSync(path)) throw new Error(`No such file or folder: ${path}`);
  const options = { environment, maxBytes: readFileLimits(environment).commandFileBytes };
  const table = tableOf(path), root = dirname(table);
  if (/\.(?:tsv|txt)$/i.test(table) && existsSync(table)) {
    const labels = new Map(
      readTable(table).toReversed().filter(({ file }) => file).map(
        ({ file, label }) => [resolve(root, file), labelOf(label)],
      ),
    );
    for (const [listed, label] of labels) {
      for await (const mail of findMail([listed], options)) yield { mail, file: relative(root, mail.name), label };
    }
    return;
  }
  for await (const mail of findMail([path], options)) {
    const file = relative(root, mail.name), isHidden = table !== path && basename(file).startsWith(".");
    if (!isHidden) yield { mail, file, label: labelOf(dirname(file).split(sep)[0]) };
  }
}

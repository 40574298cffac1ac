import { availableParallelism } from "node:os";
import { splitMail } from "../sources/mod.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { choosePolicy } from "../policy_file.ts";
import { readFileLimits } from "../settings.ts";
import { messageOf, printError, printJson, printLines } from "../terminal.ts";
import { describeFigures, figuresOf, type Judged } from "./figures.ts";
import { Judge } from "./judge.ts";
import { type Problem, readSamples, type Sample } from "./samples.ts";

/** A worker takes longer to start than a few files take to analyse. */
const FILES_PER_WORKER = 200;

export interface EvaluateOptions {
  json?: boolean;
  policy?: string;
  environment: Environment;
}

/** Prints the figures. A bad file is reported and left out of them, and the command fails at the end. */
export async function evaluate(path: string, options: EvaluateOptions): Promise<void> {
  const { samples, problems: unlabelled } = readSamples(resolveTyped(path, options.environment));
  const results = await judgeAll(samples, options);
  const problems = [...unlabelled, ...results.filter((result) => "reason" in result)];
  const figures = figuresOf(results.filter((result) => "verdict" in result));
  if (options.json) printJson({ ...figures, skipped: problems });
  else printLines(describeFigures(figures));
  for (const { file, reason } of problems) printError(`${file}: ${reason}`);
  if (problems.length > 0) {
    throw new Error(`The figures leave out ${problems.length} of ${samples.length + unlabelled.length} files.`);
  }
}

async function judgeAll(samples: readonly Sample[], options: EvaluateOptions): Promise<(Judged | Problem)[]> {
  const { environment } = options;
  const policy = await choosePolicy(options.policy, environment);
  const maxBytes = readFileLimits(environment).commandFileBytes;
  const size = Math.min(availableParallelism(), 1 + Math.floor(samples.length / FILES_PER_WORKER));
  const results = new Array<Judged | Problem>(samples.length);
  const pending = samples.entries();
  using judge = await Judge.start(size, environment);
  await Promise.all(Array.from({ length: size }, async () => {
    for (const [index, { file, path, label }] of pending) {
      results[index] = await readOneMessage(path, maxBytes)
        .then((bytes) => judge.verdictOf({ name: path, bytes }, policy))
        .then((verdict) => ({ file, label, verdict }), (error) => ({ file, reason: messageOf(error) }));
    }
  }));
  return results;
}

/** A label belongs to one message, so a mailbox is refused as soon as its second one shows. */
async function readOneMessage(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  let bytes: Uint8Array<ArrayBuffer> | undefined;
  for await (const mail of splitMail((await Deno.open(path)).readable, { name: path, maxBytes })) {
    if (bytes) throw new Error("The file is a mailbox of several messages. Give each a file of its own.");
    if ("error" in mail) throw mail.error;
    bytes = mail.bytes;
  }
  return bytes!;
}

import { type Command, CommanderError, Option } from "commander";
import { LEVELS } from "../../analysis/contract.ts";
import { DEFAULT_LANG, LANGS } from "../../lang.ts";
import { sinceOption } from "../sources/mod.ts";

/** Gives a command the arguments and exit status of a batch. `run` tells whether a message reached `--fail-on`. */
export function takeMail<Options>(
  command: Command,
  run: (paths: string[], options: Options) => Promise<boolean>,
): void {
  command
    .argument("[path...]", "mail, mbox or ZIP files, folders, imaps://user@host/Folder, or - for standard input")
    .addOption(new Option("--lang <lang>", "language of the labels").choices(LANGS).default(DEFAULT_LANG))
    .option("--policy <file>", "judge with this policy (default: EMLSCOPE_POLICY)")
    .addOption(sinceOption())
    .option("--verify", "also check SPF, DKIM, DMARC and ARC over DNS, which can warn the sender")
    .option("--no-verify", "send no DNS query, whatever EMLSCOPE_VERIFY says")
    .addOption(
      new Option("--fail-on <level>", "exit with 2 at this level or above; an error exits with 1").choices(LEVELS),
    )
    .action(async (paths: string[], options: Options) => {
      if (paths.length === 0 && Deno.stdin.isTerminal()) throw new Error("Name a file or folder, or pipe a message.");
      const reached = await run(paths.length > 0 ? paths : ["-"], options);
      if (reached) throw new CommanderError(2, "emlscope.failOn", "A message reached the level.");
    });
}

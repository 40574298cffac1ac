/** Writes docs/signal-catalogue.md from the catalogue. With `--check`, fails if the file is out of date. */
import { existsSync } from "node:fs";
import { listSignals, SCORING_NOTE, summarizeSignal } from "../analysis/signal_definitions.ts";

const TARGET = new URL("../docs/signal-catalogue.md", import.meta.url);

/** Text stays text, outside the code spans that it already has. */
function escaped(text: string): string {
  return text.replace(/`[^`]*`|[\\*<[\]]/g, (found) => found.length > 1 ? found : `\\${found}`);
}

async function formatted(markdown: string): Promise<string> {
  const formatter = new Deno.Command(Deno.execPath(), {
    args: ["fmt", "--ext=md", "-"],
    cwd: new URL("..", import.meta.url),
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [{ success, stdout }] = await Promise.all([
    formatter.output(),
    new Blob([markdown]).stream().pipeTo(formatter.stdin),
  ]);
  if (!success) throw new Error("deno fmt failed.");
  return new TextDecoder().decode(stdout);
}

const sections = (await listSignals("en")).flatMap((signal) => [
  `## \`${signal.id}\``,
  `**${escaped(signal.label)}** · ${summarizeSignal(signal)}`,
  escaped(signal.description),
]);
const document = await formatted([
  "# Signal catalogue",
  "<!-- Written by tools/signal_docs.ts. Edit the rules, not this file. -->",
  `${SCORING_NOTE} A server gives the same list at \`GET /v1/signals\` and \`/docs/signals\`.`,
  ...sections,
].join("\n\n"));

if (!Deno.args.includes("--check")) Deno.writeTextFileSync(TARGET, document);
else if (!existsSync(TARGET) || Deno.readTextFileSync(TARGET) !== document) {
  console.error("docs/signal-catalogue.md is out of date. Run: deno run -A tools/signal_docs.ts");
  Deno.exit(1);
}

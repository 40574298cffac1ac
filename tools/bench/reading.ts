/** What the intent reader costs on real mail, apart from the rest of the analysis. */
import { join } from "node:path";
import { Budget } from "../../analysis/common/budget.ts";
import { Omissions } from "../../analysis/common/omissions.ts";
import { scanHtml } from "../../analysis/html/mod.ts";
import { IntentModel, readWording } from "../../analysis/language/mod.ts";
import { parseMessage } from "../../analysis/message/mod.ts";
import { filesUnder } from "../../cli/evaluation/samples.ts";
import { readModelFile } from "../../workers/model_file.ts";
import { median, type Suite } from "./measure.ts";

const WARM_UPS = 5;
const ROUNDS = 15;

function bodyTextOf(path: string): Parameters<typeof readWording>[0] {
  const ledger = { budget: new Budget(), omissions: new Omissions(), depth: 0 };
  const { subject, texts, htmls } = parseMessage(Deno.readFileSync(path), ledger);
  return { subject, html: htmls.map((html) => scanHtml(html, ledger.budget).text).join("\n"), plain: texts.join("\n") };
}

export const readingSuite: Suite = async function* (shared) {
  const bodies = filesUnder(join(shared, "mail/legit")).filter((path) => /\.eml$/i.test(path)).map(bodyTextOf);
  const model = new IntentModel(readModelFile());
  const times = Array.from({ length: WARM_UPS + ROUNDS }, () => {
    const started = performance.now();
    for (const body of bodies) readWording(body, { documents: [], model });
    return (performance.now() - started) / bodies.length;
  });
  const name = `Reading the subject and body of ${bodies.length} real messages, mean`;
  yield { name, value: median(times.slice(WARM_UPS)), unit: "ms", atMost: 0.4 };
};

import { listSignals, SCORING_NOTE, summarizeSignal } from "../../analysis/contract.ts";
import type { Reply } from "../http/reply.ts";
import { markup, page, section } from "./page.ts";

export async function signalsPage(): Promise<Reply> {
  const [english, french] = await Promise.all([listSignals("en"), listSignals("fr")]);
  const sections = english.map((signal, index) => {
    const content = markup`<p class="aside">${summarizeSignal(signal)}</p>
<p><b>${signal.label}</b><br>${signal.description}</p>
<p lang="fr" class="aside"><b>${french[index].label}</b><br>${french[index].description}</p>`;
    return section({ id: signal.id, title: signal.id }, content);
  });
  return page("Signals", markup`<p>${SCORING_NOTE}</p>${sections}`);
}

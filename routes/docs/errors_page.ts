import { type Catalogue, ERROR_CODES } from "../errors/codes.ts";
import type { Reply } from "../http/reply.ts";
import { markup, page, section } from "./page.ts";

export function errorsPage(catalogue: Catalogue): Reply {
  const sections = ERROR_CODES.map((code) => {
    const { status, type, en, fr } = catalogue[code];
    const content = markup`<p class="aside">${status} · ${type}</p><p>${en}</p><p lang="fr" class="aside">${fr}</p>`;
    return section({ id: code, title: code }, content);
  });
  return page(
    "Errors",
    markup`<p>Every error is JSON. Test <code>error.type</code> for the family, then <code>error.code</code> for the
cause. Messages are in French when <code>Accept-Language</code> prefers it.</p>${sections}`,
  );
}

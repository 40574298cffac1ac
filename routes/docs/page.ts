import { createHash } from "node:crypto";
import type { Reply } from "../http/reply.ts";
import { ERRORS_PATH, OPENAPI_PATH, REFERENCE_PATH, SIGNALS_PATH } from "./paths.ts";

/** Markup that is safe to send. Only `markup` makes it. */
class Markup {
  constructor(readonly text: string) {}
}
export type { Markup };

type Content = string | number | Markup | readonly Content[];

/** Template tag that escapes every value, except other markup. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...values.map(render)));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content.map(render).join("");
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const STYLE = `
:root { color-scheme: light dark; background: light-dark(#fff, #10141b); font: 16px/1.55 system-ui, sans-serif; }
body { max-width: 50rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; overflow-wrap: anywhere; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1rem; }
a { color: light-dark(#2456c9, #85abff); }
h2 { margin: 0; font-size: 1.1rem; }
h2 a { color: inherit; text-decoration: none; }
p { margin: .5rem 0; }
section { margin: 0 -.5rem; padding: 1rem .5rem; border-top: 1px solid #8885; }
section:target, pre { background: #8882; }
pre { padding: .75rem; white-space: pre-wrap; }
code { font: .92em ui-monospace, monospace; overflow-wrap: anywhere; }
dt { margin-top: .5rem; font-weight: 600; }
dd { margin-left: 1rem; }
.aside { color: light-dark(#555, #aaa); }
`;

const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": [
    "default-src 'none'",
    `style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "Referrer-Policy": "no-referrer",
};

export function page(title: string, content: Markup): Reply {
  const { text } = markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · emlscope</title>
<style>${new Markup(STYLE)}</style>
<nav><b>emlscope</b> <a href="/">Console</a> <a href="${REFERENCE_PATH}">Reference</a> <a href="${ERRORS_PATH}">Errors</a>
<a href="${SIGNALS_PATH}">Signals</a> <a href="${OPENAPI_PATH}">OpenAPI</a></nav>
<main><h1>${title}</h1>${content}</main>
</html>
`;
  return { status: 200, headers: HEADERS, body: text };
}

/** A titled section that can be linked to. */
export function section({ id, title }: { id: string; title: string }, content: Markup): Markup {
  return markup`<section id="${id}"><h2><a href="#${id}"><code>${title}</code></a></h2>${content}</section>\n`;
}

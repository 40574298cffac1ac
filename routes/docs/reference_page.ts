import { API_VERSION } from "../../version.ts";
import type { Catalogue } from "../errors/codes.ts";
import type { Reply } from "../http/reply.ts";
import { errorsOf, type Route, scopeOf } from "../route.ts";
import { curlExample } from "./curl.ts";
import { errorText } from "./error_texts.ts";
import { parametersOf } from "./openapi.ts";
import { type Markup, markup, page, section } from "./page.ts";
import { ERRORS_PATH } from "./paths.ts";

interface Api {
  routes: readonly Route[];
  origin: string;
  catalogue: Catalogue;
}

export function referencePage(api: Api): Reply {
  return page(
    "API reference",
    markup`<p>Version ${API_VERSION}. Send your key in <code>Authorization: Bearer</code> or <code>X-API-Key</code>.
The OpenAPI document describes every field. Each example runs as it is once <code>KEY</code> holds your key. In the
sample answers, long lists and documents are cut short.</p>
${api.routes.filter(({ response }) => response).map((route) => describeRoute(route, api))}`,
  );
}

function describeRoute(route: Route, api: Api): Markup {
  const scope = scopeOf(route);
  const key = scope ? `Needs the scope ${scope}.` : route.auth === "public" ? "Needs no key." : "Takes any valid key.";
  const parameters = parametersOf(route).map(({ name, description = "", schema }) => {
    const choices = schema.enum ? ` One of ${schema.enum.join(", ")}.` : "";
    const fallback = schema.default === undefined ? "" : ` Default: ${schema.default}.`;
    return markup`<dd><code>${name}</code>: ${description + choices + fallback}</dd>`;
  });
  const bodies = Object.keys(route.bodies ?? {}).map((type) => markup`<dd><code>${type}</code></dd>`);
  const errors = errorsOf(route).map((code) =>
    markup`<li><a href="${ERRORS_PATH}#${code}">${code}</a>: ${errorText(route, code, api.catalogue)}</li>`
  );
  const answer = route.example?.answer;
  const sample = typeof answer === "string" ? answer : JSON.stringify(answer, null, 2);

  return section(
    { id: route.operationId, title: `${route.method} ${route.path}` },
    markup`<p>${route.summary}. ${key}</p><dl>${term("Parameters", parameters)}${term("Body", bodies)}</dl>
<pre tabindex="0"><code>${curlExample(route, api)}</code></pre>
<details><summary>Sample answer (${
      route.response?.status ?? 200
    })</summary><pre tabindex="0"><samp>${sample}</samp></pre></details>
<details><summary>Errors</summary><ul>${errors}</ul></details>`,
  );
}

function term(title: string, definitions: Markup[]): Markup | string {
  return definitions.length > 0 ? markup`<dt>${title}</dt>${definitions}` : "";
}

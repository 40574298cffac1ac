import { API_VERSION } from "../../version.ts";
import type { Reply } from "../http/reply.ts";
import { errorsOf, type Route, scopeOf } from "../route.ts";
import { parametersOf } from "./openapi.ts";
import { type Markup, markup, page, section } from "./page.ts";
import { ERRORS_PATH } from "./paths.ts";

export function referencePage(routes: readonly Route[], origin: string): Reply {
  return page(
    "API reference",
    markup`<p>Version ${API_VERSION}. Send your key in <code>Authorization: Bearer</code> or <code>X-API-Key</code>.
The OpenAPI document describes every field.</p>
<pre><code>curl ${origin}/v1/eml/analyze?lang=en \\
  -H "Authorization: Bearer $KEY" \\
  -H "Content-Type: message/rfc822" --data-binary @message.eml</code></pre>
${routes.filter(({ response }) => response).map(describeRoute)}`,
  );
}

function describeRoute(route: Route): Markup {
  const scope = scopeOf(route);
  const key = scope ? `Needs the scope ${scope}.` : route.auth === "public" ? "Needs no key." : "Takes any valid key.";
  const parameters = parametersOf(route).map(({ name, description = "", schema }) => {
    const choices = schema.enum ? ` One of ${schema.enum.join(", ")}.` : "";
    const fallback = schema.default === undefined ? "" : ` Default: ${schema.default}.`;
    return markup`<dd><code>${name}</code>: ${description + choices + fallback}</dd>`;
  });
  const bodies = Object.keys(route.bodies ?? {}).map((type) => markup`<dd><code>${type}</code></dd>`);
  const errors = errorsOf(route).map((code, i) => markup`${i ? ", " : ""}<a href="${ERRORS_PATH}#${code}">${code}</a>`);

  return section(
    { id: route.operationId, title: `${route.method} ${route.path}` },
    markup`<p>${route.summary}. ${key}</p><dl>${term("Parameters", parameters)}${term("Body", bodies)}
<dt>Errors</dt><dd>${errors}</dd></dl>`,
  );
}

function term(title: string, definitions: Markup[]): Markup | string {
  return definitions.length > 0 ? markup`<dt>${title}</dt>${definitions}` : "";
}

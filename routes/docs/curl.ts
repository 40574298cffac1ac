/** Writes a route's example as a shell command that works once `KEY` is set. */
import type { Example, Route } from "../route.ts";

/** Stands for the server's address where that is not known. */
export const BASE_URL = "$BASE_URL";

export function curlExample(route: Route, { routes, origin }: { routes: readonly Route[]; origin: string }): string {
  const { params = {}, paramsFrom } = route.example ?? {};
  const maker = routes.find(({ operationId }) => operationId === paramsFrom);
  if (!maker) return command(route, origin + route.path.replace(/\{(\w+)\}/g, (_, name) => params[name]));

  const [slot, name] = /\{(\w+)\}/.exec(route.path)!, variable = name.toUpperCase();
  return [
    `${variable}=$(${command(maker, origin + maker.path)} |`,
    `  sed 's/.*"${name}":"\\([^"]*\\)".*/\\1/')`,
    command(route, origin + route.path.replace(slot, () => `$${variable}`)),
  ].join("\n");
}

function command({ method, auth, example }: Route, url: string): string {
  const { query, body } = example ?? {};
  return [
    `curl -sS ${method === "GET" ? "" : `-X ${method} `}"${url}${query ? `?${new URLSearchParams(query)}` : ""}"`,
    ...auth === "public" ? [] : ['-H "Authorization: Bearer $KEY"'],
    ...body ? [`-H "Content-Type: ${body.mediaType}"`, `--data-binary ${quote(bodyText(body))}`] : [],
  ].join(" \\\n  ");
}

function bodyText({ value }: NonNullable<Example["body"]>): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

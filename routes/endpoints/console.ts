import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { z } from "zod";
import { ROOT_FOLDER, SHARED_MODULES, VENDOR_FILES } from "../../assets.ts";
import type { Reply } from "../http/reply.ts";
import { defineRoute, type Route } from "../route.ts";

const TYPES = new Map([[".html", "text/html"], [".js", "text/javascript"], [".css", "text/css"], [
  ".svg",
  "image/svg+xml",
]]);
const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
};
/** The document that holds a message's HTML: its styles apply, and nothing runs or loads. */
const PREVIEW_FRAME = {
  path: "web/preview/frame.html",
  policy: "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; " +
    "frame-ancestors 'self'; sandbox allow-same-origin",
};
const MISSING: Reply = { status: 404, headers: { ...HEADERS, "Content-Type": "text/plain" }, body: "No such file.\n" };

let files: Map<string, Reply> | undefined;

/** By their path from the root folder, which is also the path of their URL. */
function readFiles(): Map<string, Reply> {
  const own = readdirSync(join(ROOT_FOLDER, "web"), { recursive: true, encoding: "utf8" })
    .map((name) => `web/${name.replaceAll("\\", "/")}`);
  const sources = new Map<string, string | URL>(
    [...own, ...SHARED_MODULES].map((path) => [path, join(ROOT_FOLDER, path)]),
  );
  for (const { path, specifier } of VENDOR_FILES) {
    // A bundle has its own copy, and no packages.
    if (!sources.has(path)) sources.set(path, new URL(import.meta.resolve(specifier)));
  }
  const read = new Map<string, Reply>();
  for (const [path, source] of sources) {
    const type = TYPES.get(extname(path));
    if (!type) continue;
    const headers = { ...HEADERS, "Content-Type": `${type}; charset=utf-8` };
    if (path === PREVIEW_FRAME.path) headers["Content-Security-Policy"] = PREVIEW_FRAME.policy;
    read.set(path, { status: 200, headers, body: readFileSync(source, "utf8") });
  }
  return read;
}

/** A request's path is only ever a key of the map. */
function serve(path: string): Reply {
  files ??= readFiles();
  return files.get(path) ?? MISSING;
}

const PAGE = { method: "GET", auth: "public", summary: "The web console" } as const;

export const CONSOLE_ROUTES: readonly Route[] = [
  defineRoute({ ...PAGE, operationId: "console", path: "/", handle: () => serve("web/index.html") }),
  defineRoute({
    ...PAGE,
    operationId: "consoleFile",
    // With "+", the parameter spans folders.
    path: "/web/{file}+",
    params: z.object({ file: z.string() }),
    handle: ({ params }) => serve(`web/${params.file}`),
  }),
  ...SHARED_MODULES.map((path) =>
    defineRoute({ ...PAGE, operationId: `console/${path}`, path: `/${path}`, handle: () => serve(path) })
  ),
];

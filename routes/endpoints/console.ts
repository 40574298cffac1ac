import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { z } from "zod";
import { ROOT_FOLDER } from "../../assets.ts";
import type { Reply } from "../http/reply.ts";
import { defineRoute, type Route } from "../route.ts";

const TYPES = new Map([[".html", "text/html"], [".js", "text/javascript"], [".css", "text/css"], [
  ".svg",
  "image/svg+xml",
]]);
const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
};
const MISSING: Reply = { status: 404, headers: { ...HEADERS, "Content-Type": "text/plain" }, body: "No such file.\n" };

let files: Map<string, Reply> | undefined;

function readFiles(folder: string): Map<string, Reply> {
  const read = new Map<string, Reply>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = TYPES.get(extname(name));
    if (!type) continue;
    const headers = { ...HEADERS, "Content-Type": `${type}; charset=utf-8` };
    read.set(name.replaceAll("\\", "/"), { status: 200, headers, body: readFileSync(join(folder, name), "utf8") });
  }
  return read;
}

/** A request's path is only ever a key of the map. */
function serve(name: string): Reply {
  files ??= readFiles(join(ROOT_FOLDER, "web"));
  return files.get(name) ?? MISSING;
}

const PAGE = { method: "GET", auth: "public", summary: "The web console" } as const;

export const CONSOLE_ROUTES: readonly Route[] = [
  defineRoute({ ...PAGE, operationId: "console", path: "/", handle: () => serve("index.html") }),
  ...["", "pages/", "styles/"].map((folder) =>
    defineRoute({
      ...PAGE,
      operationId: `console/${folder}`,
      path: `/web/${folder}{file}`,
      params: z.object({ file: z.string() }),
      handle: ({ params }) => serve(folder + params.file),
    })
  ),
];

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { ROOT_FOLDER } from "../assets.ts";

const MAY_IMPORT = {
  cli: ["routes", "access", "cve", "workers", "analysis", "storage"],
  routes: ["access", "cve", "workers", "analysis", "storage"],
  access: ["storage"],
  cve: ["storage"],
  workers: ["analysis"],
  analysis: [],
  storage: [],
};

for (const [folder, allowed] of Object.entries(MAY_IMPORT)) {
  Deno.test(`${folder}/ imports only ${allowed.join(", ") || "itself"}`, () => {
    const files = readdirSync(join(ROOT_FOLDER, folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
    assert.ok(files.length > 0);
    const strays = files.flatMap((name) =>
      [...readFileSync(join(ROOT_FOLDER, folder, name), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
        .map(([, path]) => normalize(join(folder, dirname(name), path)).split(sep))
        .filter(([top, ...rest]) => rest.length > 0 && top !== folder && !allowed.includes(top))
        .map((path) => `${name}: ${path.join("/")}`)
    );
    assert.deepEqual(strays, []);
  });
}

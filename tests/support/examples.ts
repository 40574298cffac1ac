import assert from "node:assert/strict";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { sourceRecord } from "../cve/record/samples.ts";
import type { TestApp } from "./app.ts";

/** An example as a page shows it. `route` is such as `GET /v1/me`. */
export interface Shown {
  route: string;
  command: string;
  answer: string;
}

/** Runs each command in a shell. Its status, its answer and the sample answer must be those that OpenAPI describes. */
export async function assertExamplesWork(examples: Shown[], app: TestApp) {
  const { paths, components } = (await app.request("/v1/openapi.json")).body;
  const routes = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((verb) => `${verb.toUpperCase()} ${path}`)
  );
  assert.deepEqual(examples.map(({ route }) => route).sort(), routes.sort());
  await app.cves.store.upsert([sourceRecord({ id: "CVE-2021-44228" })]);
  const ajv = new Ajv2020({ strict: false, validateFormats: false });

  for (const { route, command, answer } of examples) {
    const [method, path] = route.split(" ");
    assert.deepEqual(
      new Set(command.match(/https?:\/\/[^/"]+(?=\/(?:v1|healthz|readyz|metrics))/g)),
      new Set([app.origin]),
    );
    const { responses } = paths[path][method.toLowerCase()];
    const [status] = Object.keys(responses), [mediaType] = Object.keys(responses[status].content);
    const { body, statuses } = await runInShell(command, app.token);
    assert.equal(statuses.at(-1), status, `${route}: ${statuses} ${body}`);
    const fits = ajv.compile({ ...responses[status].content[mediaType].schema, components });
    if (mediaType === "application/json") {
      for (const text of [body, answer]) assert.ok(fits(JSON.parse(text)), `${route}: ${ajv.errorsText(fits.errors)}`);
    } else assert.ok(body.includes(answer.split("\n")[0]), route);
  }
}

/** curl's own settings file makes it tell each status, so that the command stays as it is shown. */
async function runInShell(command: string, key: string) {
  const home = await Deno.makeTempDir();
  try {
    await Deno.writeTextFile(join(home, ".curlrc"), 'write-out = "%{stderr}%{http_code}\\n"\n');
    const env = { PATH: Deno.env.get("PATH")!, CURL_HOME: home, KEY: key };
    const shell = new Deno.Command("sh", { args: ["-euc", command], cwd: home, clearEnv: true, env });
    const { code, stdout, stderr } = await shell.output();
    const [body, log] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    assert.equal(code, 0, log);
    return { body, statuses: log.trim().split("\n") };
  } finally {
    await Deno.remove(home, { recursive: true });
  }
}

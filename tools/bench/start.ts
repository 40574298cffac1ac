import { join } from "node:path";
import { ROOT_FOLDER } from "../../assets.ts";
import { startServer, tempDatabase, useCommand } from "../../tests/support/process.ts";
import { DIST } from "../build/bundle.ts";
import { runDeno, RUNTIME_FLAGS } from "../build/deno.ts";
import { Connection, encodeRequest } from "./http_client.ts";
import { benchHeaders, median, portOf, type Suite } from "./measure.ts";

const STARTS = 7;

export const startSuite: Suite = async function* () {
  await runDeno(["task", "--quiet", "build"], { cwd: ROOT_FOLDER });
  await using database = await tempDatabase();
  const headers = { ...await benchHeaders(database.env), "Content-Type": "message/rfc822" };
  const body = Deno.readFileSync(join(ROOT_FOLDER, "fixtures/example.eml"));
  const times = [];
  useCommand([Deno.execPath(), "run", "--no-config", ...RUNTIME_FLAGS, join(DIST, "main.js")]);
  try {
    for (let i = 0; i < STARTS; i++) {
      const started = performance.now();
      await using server = await startServer({ ...database.env, EMLSCOPE_WORKERS: "2" });
      using connection = new Connection(portOf(server));
      await connection.time(encodeRequest("/v1/eml/analyze", { headers, body }));
      times.push(performance.now() - started);
    }
  } finally {
    useCommand();
  }
  yield {
    name: `The bundle, from launch to its first analysis, median of ${STARTS}`,
    value: median(times),
    unit: "ms",
    atMost: 1000,
  };
};

import assert from "node:assert/strict";
import { expose } from "../../routes/metrics/exposition.ts";
import { Metrics } from "../../routes/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";

const POOL = { waiting: 3, workers: 2, restarts: { crash: 1, deadline: 0, silence: 0 } };
const NO_FEEDS = { status: () => Promise.resolve({ sources: [] }) };

function assertLines(text: string, lines: string[]) {
  assert.deepEqual(lines.filter((line) => !text.split("\n").includes(`emlscope_${line}`)), [], text);
}

Deno.test("GET /metrics", async (t) => {
  await using app = await startApp();
  const { token } = await app.createKey({ scopes: ["metrics:read"], perMinute: 1 });
  const scrape = () => fetch(`${app.origin}/metrics`, { headers: { authorization: `Bearer ${token}` } });

  await t.step("needs its scope", async () => {
    assertError(await app.request("/metrics", { key: null }), "401 missing_api_key");
    const { token: key } = await app.createKey({ scopes: ["eml:analyze"] });
    assertError(await app.request("/metrics", { key }), "403 insufficient_scope");
  });

  await t.step("counts by pattern, shows nothing that a caller wrote, and spends no limit", async () => {
    await app.analyze(MAIL);
    await app.request("/v1/cve/chosen");
    await app.request("/chosen");
    await (await scrape()).text();
    const response = await scrape(), text = await response.text();
    assert.equal(response.headers.get("content-type"), "text/plain; version=0.0.4; charset=utf-8");
    assertLines(text, [
      'http_requests_total{route="/v1/eml/analyze",method="POST",status="200"} 1',
      'http_requests_total{route="/v1/cve/{id}",method="GET",status="400"} 1',
      'http_requests_total{route="unmatched",method="unmatched",status="404"} 1',
      'verdicts_total{level="low"} 1',
      'verdicts_total{level="critical"} 0',
      "workers 1",
      "ages_current 1",
    ]);
    assert.doesNotMatch(text, /chosen/);
  });

  await t.step("is in the index, and in OpenAPI as text", async () => {
    const { endpoints } = (await app.request("/v1")).body, { paths } = (await app.request("/v1/openapi.json")).body;
    assert.partialDeepStrictEqual(endpoints, [{ path: "/metrics", scope: "metrics:read" }]);
    assert.deepEqual(paths["/metrics"].get.responses[200].content["text/plain"].schema, { type: "string" });
  });
});

Deno.test("buckets add up, and the rules of policies count as one signal", async () => {
  const metrics = new Metrics({ feeds: NO_FEEDS }), route = { method: "GET", path: "/a" };
  for (const durationMs of [250, 500, 60_000]) metrics.recordCall(route, { status: 200, durationMs });
  metrics.recordVerdict({ level: "high", signals: ["custom_a", "dmarc_fail", "custom_b"] });
  const labels = 'route="/a",method="GET",status="200"';
  assertLines(await metrics.scrape(POOL, new Date()), [
    ...[["0.1", 0], ["0.25", 1], ["30", 2], ["+Inf", 3]]
      .map(([bound, count]) => `http_request_duration_seconds_bucket{${labels},le="${bound}"} ${count}`),
    `http_request_duration_seconds_sum{${labels}} 60.75`,
    'signals_total{id="custom"} 2',
    'signals_total{id="dmarc_fail"} 1',
    "queue_depth 3",
    'worker_restarts_total{reason="crash"} 1',
  ]);
});

Deno.test("ages are read once a minute, and go on growing when the database fails", async () => {
  const sources = [
    { name: "kev", isEnabled: true, succeededAt: 0 },
    { name: "epss", isEnabled: true, failure: {} },
    { name: "poc", isEnabled: true },
  ];
  let reads = 0;
  const status = () => ++reads === 1 ? Promise.resolve({ sources }) : Promise.reject(new Error("damaged"));
  const metrics = new Metrics({ feeds: { status } });
  for (const [seconds, current] of [[10, 1], [69, 1], [70, 0], [71, 0]]) {
    const text = await metrics.scrape(POOL, new Date(seconds * 1000));
    assertLines(text, [
      `feed_age_seconds{feed="kev",enabled="true"} ${seconds}`,
      'feed_age_seconds{feed="epss",enabled="true"} +Inf',
      `ages_current ${current}`,
    ]);
    assert.doesNotMatch(text, /"poc"/);
  }
  assert.equal(reads, 2);
});

Deno.test("a label's value is escaped", () => {
  const text = expose([{ name: "a", type: "gauge", help: "A.", samples: [{ labels: { b: '"\\\n' }, value: 1 }] }]);
  assert.equal(text, '# HELP a A.\n# TYPE a gauge\na{b="\\"\\\\\\n"} 1\n');
});

import assert from "node:assert/strict";
import { readSettings } from "../../cli/settings.ts";
import { readMoment } from "../../cli/values.ts";

const HOME = { XDG_DATA_HOME: "/data" };

Deno.test("by default the server is local and its database is in the user's data folder", () => {
  const { host, port, tls, offline, database } = readSettings({ ...HOME, PORT: "" });
  assert.deepEqual([host, port, tls, offline], ["127.0.0.1", 8000, null, false]);
  assert.deepEqual(database, { kind: "embedded", path: "/data/emlscope/kv.sqlite3" });
});

Deno.test("on Deploy it uses every interface and Deploy's KV", () => {
  const { host, database } = readSettings({ DENO_DEPLOY: "true" });
  assert.deepEqual([host, database], ["0.0.0.0", { kind: "deploy" }]);
});

Deno.test("the organisation's names are normalised", () => {
  const { organisation } = readSettings({
    ...HOME,
    EMLSCOPE_PROTECTED_DOMAINS: "Corp.example, café.example,",
    EMLSCOPE_TRUSTED_RECEIVERS: "MX.corp.example",
  });
  assert.deepEqual(organisation, {
    protectedDomains: ["corp.example", "xn--caf-dma.example"],
    trustedReceivers: ["mx.corp.example"],
  });
});

const BAD_SETTINGS = [
  ["PORT", "65536"],
  ["PORT", "1e3"],
  ["EMLSCOPE_HOST", "localhost:8000"],
  ["EMLSCOPE_TLS_CERT", "without-its-key.pem"],
  ["EMLSCOPE_KV", "postgres://db.example/mail"],
  ["EMLSCOPE_WORKERS", "0"],
  ["EMLSCOPE_SYNC", "maybe"],
  ["EMLSCOPE_CVE_SINCE", "1998"],
  ["EMLSCOPE_NVD_API_KEY", "two words"],
  ["EMLSCOPE_KEV_URL", "kev.example"],
  ["EMLSCOPE_ESTABLISHED_URL", "ranks.example"],
  ["EMLSCOPE_BLOCKLIST_URLS", "https://feed.example/list?key=1"],
  ["EMLSCOPE_BLOCKLIST_URLS", "<b>=https://feed.example/list"],
  ["EMLSCOPE_BLOCKLIST_URLS", "a=https://feed.example/1,a=https://feed.example/2"],
  ["EMLSCOPE_OFFLINE", "maybe"],
  ["EMLSCOPE_PROTECTED_DOMAINS", "https://corp.example"],
  ["EMLSCOPE_PROTECTED_DOMAINS", "a.example b.example"],
  ["EMLSCOPE_TRUSTED_RECEIVERS", "a.example;b.example"],
];

for (const [name, value] of BAD_SETTINGS) {
  Deno.test(`${name}=${value} is refused by name`, () => {
    assert.throws(() => readSettings({ ...HOME, [name]: value }), new RegExp(name));
  });
}

const SYNC_SWITCHES = [
  [{}, true],
  [{ EMLSCOPE_SYNC: "off" }, false],
  [{ EMLSCOPE_OFFLINE: "1" }, false],
  [{ DENO_DEPLOY: "true", DENO_TIMELINE: "production" }, true],
  [{ DENO_DEPLOY: "true", DENO_TIMELINE: "git-branch/next" }, false],
] as const;

for (const [variables, syncs] of SYNC_SWITCHES) {
  Deno.test(`with ${JSON.stringify(variables)} a server ${syncs ? "syncs" : "does not sync"}`, () => {
    assert.equal(readSettings({ ...HOME, ...variables }).syncs, syncs);
  });
}

const MOMENTS = [
  ["2030-01-31", "2030-01-31T00:00:00.000Z"],
  ["2030-01-31T10:30", "2030-01-31T10:30:00.000Z"],
  ["2030-01-31T00:30:00+02:00", "2030-01-30T22:30:00.000Z"],
  ["2030-02-30", null],
  ["2030-13-01", null],
  ["90", null],
] as const;

for (const [text, expected] of MOMENTS) {
  Deno.test(`readMoment() reads ${text} as ${expected}`, () => {
    if (expected) assert.equal(readMoment(text, "future").toISOString(), expected);
    else assert.throws(() => readMoment(text, "future"), /Expected a duration/);
  });
}

Deno.test("EMLSCOPE_MAX_FILE_MB sets both size limits, whose defaults differ", () => {
  for (const [value, uploadMb, commandMb] of [["", 10, 64], ["1", 1, 1], ["35", 35, 35], ["64", 64, 64]] as const) {
    const { uploadFileBytes, commandFileBytes } = readSettings({
      EMLSCOPE_KV: ":memory:",
      EMLSCOPE_MAX_FILE_MB: value,
    });
    assert.deepEqual([uploadFileBytes, commandFileBytes], [uploadMb * 2 ** 20, commandMb * 2 ** 20]);
  }
  for (const value of ["0", "65", "1.5", "10MB"]) {
    assert.throws(() => readSettings({ EMLSCOPE_MAX_FILE_MB: value, EMLSCOPE_KV: ":memory:" }), /MAX_FILE_MB.*1 to 64/);
  }
});

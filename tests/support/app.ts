import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { createAccess, type NewKey, SCOPES } from "../../access/mod.ts";
import type { PackedPolicy } from "../../analysis/contract.ts";
import { type CveSettings, openCves } from "../../cve/mod.ts";
import { PoliciesInForce, PolicyStore } from "../../policies/mod.ts";
import { type AppOptions, createApp, Uploads } from "../../routes/mod.ts";
import { DatabaseProbe } from "../../storage/mod.ts";
import { AnalysisPool } from "../../workers/mod.ts";

export const MAIL = "From: Ann <ann@a.example>\r\nTo: bob@b.example\r\nSubject: Lunch\r\n\r\nAt noon?\r\n";

export const OFFLINE_CVES: CveSettings = {
  offline: true,
  sinceYear: 1999,
  nvdApiKey: null,
  urls: {
    nvdFeeds: null,
    nvdApi: null,
    cveServices: null,
    cvelist: null,
    kev: null,
    kevMirror: null,
    epss: null,
    poc: null,
  },
};

export type TestApp = Awaited<ReturnType<typeof startApp>>;
export type Answer = Awaited<ReturnType<TestApp["request"]>>;

/** `key` defaults to one with every scope and ample limits; null sends none. */
type Init = Omit<RequestInit, "headers"> & { key?: string | null; headers?: Record<string, string> };

interface Documented {
  headers?: Record<string, { required: boolean; schema: { type: string } }>;
  content: Record<string, { schema: object }>;
}

interface OpenApi {
  paths: Record<string, Record<string, { responses: Record<number, Documented> }>>;
  components: object;
}

/** Starts the app on a loopback port, with an in-memory KV and a real pool unless given another. Use `await using`. */
export async function startApp(
  { cveSettings = OFFLINE_CVES, serverPolicy, ...overrides }: Partial<AppOptions> & {
    cveSettings?: CveSettings;
    serverPolicy?: PackedPolicy;
  } = {},
) {
  const clock = { now: new Date("2026-10-01T12:00:15.000Z") };
  const now = () => clock.now;
  const kv = await Deno.openKv(":memory:");
  const access = createAccess(kv, { now });
  const ownPool = overrides.pool ? null : new AnalysisPool({ size: 1 });
  const cves = openCves(kv, { settings: cveSettings, now });
  const uploads = overrides.uploads ?? new Uploads();
  const policies = new PoliciesInForce(new PolicyStore(kv, { now }), { fallback: serverPolicy });
  const probe = new DatabaseProbe(kv, { nowMs: () => now().getTime() });
  const app = createApp({ access, probe, cves, policies, uploads, pool: ownPool!, now, ...overrides });
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, app);
  const origin = `http://127.0.0.1:${server.addr.port}`;

  const createKey = (options: Partial<NewKey> = {}) =>
    access.keys.create({ name: "test", scopes: [...SCOPES], ...options });
  const { token } = await createKey({ perMinute: 10_000, perDay: 10_000 });
  const validate = createValidator(await (await fetch(`${origin}/v1/openapi.json`)).json());

  /** Sends a request, and checks the response against the served OpenAPI document. */
  async function request(path: string, { key = token, headers, ...init }: Init = {}) {
    const response = await fetch(origin + path, {
      ...init,
      headers: { ...key !== null && { authorization: `Bearer ${key}` }, ...headers },
    });
    const body = await response.json();
    validate({ method: init.method ?? "GET", path: path.split("?")[0], response, body });
    return { status: response.status, headers: response.headers, body };
  }

  /** Posts to the analysis route. A form sets its own type; anything else is message/rfc822 unless `type` says. */
  function analyze(
    body: BodyInit | null,
    { query = "", type, ...init }: Init & { query?: string; type?: string } = {},
  ) {
    type ??= body instanceof FormData ? undefined : "message/rfc822";
    const headers = { ...type && { "content-type": type }, ...init.headers };
    return request(`/v1/eml/analyze${query}`, { ...init, method: "POST", body, headers });
  }

  /** Writes bytes that `fetch` would refuse to send, and returns the response as text once its body is whole. */
  async function sendRaw(text: string) {
    using connection = await Deno.connect({ hostname: "127.0.0.1", port: server.addr.port });
    await connection.writable.getWriter().write(new TextEncoder().encode(text));
    let received = "";
    for await (const chunk of connection.readable.values({ preventCancel: true })) {
      received += new TextDecoder().decode(chunk);
      if (/(\}|<\/html>\n)$/.test(received)) break;
    }
    return received;
  }

  return {
    origin,
    token,
    clock,
    kv,
    access,
    cves,
    uploads,
    createKey,
    request,
    analyze,
    sendRaw,
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      await ownPool?.close();
      await access.calls.flush();
      await cves.close();
      kv.close();
    },
  };
}

export function assertError(
  { status, body }: { status: number; body: { error?: { code: string } } },
  expected: string,
) {
  assert.equal(`${status} ${body.error?.code}`, expected);
}

function createValidator({ paths, components }: OpenApi) {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const compiled = new Map<object, ReturnType<typeof ajv.compile>>();
  const unrouted: Documented = { content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } } };

  function assertMatches(schema: object, value: unknown) {
    if (!compiled.has(schema)) compiled.set(schema, ajv.compile({ ...schema, components }));
    const check = compiled.get(schema)!;
    assert.ok(check(value), ajv.errorsText(check.errors));
  }

  return ({ method, path, response, body }: { method: string; path: string; response: Response; body: unknown }) => {
    const { status, headers } = response;
    const item = paths[path] ??
      Object.entries(paths).find(([pattern]) => new RegExp(`^${pattern.replace(/\{\w+\}/g, "[^/]+")}$`).test(path))
        ?.[1];
    const operation = item?.[method.toLowerCase()];
    const documented = operation ? operation.responses[status] : unrouted;
    assert.ok(documented, `${method} ${path} does not document the status ${status}`);
    assertMatches(documented.content[headers.get("content-type")!].schema, body);

    for (const [name, { required, schema }] of Object.entries(documented.headers ?? {})) {
      const value = headers.get(name);
      if (value === null) assert.ok(!required, `${method} ${path} ${status} lacks ${name}`);
      else assertMatches(schema, schema.type === "integer" ? Number(value) : value);
    }
    if (status >= 400) {
      assert.equal((body as { error: { request_id: string } }).error.request_id, headers.get("x-request-id"));
    }
    assert.equal(headers.get("access-control-allow-origin"), null);
  };
}

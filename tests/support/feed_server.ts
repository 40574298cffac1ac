/** A loopback server that replays the CVE sources' formats, with invented records. */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";

export const YEAR = new Date().getUTCFullYear();
export const LAST_YEAR = YEAR - 1;

export function hoursAgo(hours: number): string {
  return new Date(Date.now() - hours * 3_600_000).toISOString().slice(0, -1);
}

export function nvdItem(id: string, fields: object = {}) {
  const dates = { published: `${LAST_YEAR}-01-01T00:00:00.000`, lastModified: hoursAgo(48) };
  return { cve: { id, ...dates, descriptions: [{ lang: "en", value: `A flaw "{[" in widget ${id}` }], ...fields } };
}

export function nvdEnvelope(items: unknown[], { startIndex = 0, totalResults = items.length } = {}): string {
  const envelope = { resultsPerPage: items.length, startIndex, totalResults, vulnerabilities: items };
  return JSON.stringify(envelope, null, 2).replaceAll('": ', '" : ').replaceAll("\n", "\r\n");
}

export function kevFile(ids: string[], fields: object = {}): string {
  const vulnerabilities = ids.map((cveID) => ({ cveID, knownRansomwareCampaignUse: "Known" }));
  return JSON.stringify({ catalogVersion: "1", ...fields, count: ids.length, vulnerabilities });
}

export function pocTar(ids: string[]): Buffer {
  const body = JSON.stringify([{ full_name: "ann/check", html_url: "https://code.example/a", stargazers_count: 3 }]);
  const members = ["README.md", ...ids.map((id) => `${id.slice(4, 8)}/${id}.json`)].map((name) => {
    const member = Buffer.alloc(1024);
    member.write(`PoC-in-GitHub-master/${name}`);
    member.write(body.length.toString(8).padStart(11, "0"), 124);
    member.write("ustar", 257);
    member.write(body, 512);
    return member;
  });
  return Buffer.concat([...members, Buffer.alloc(1024)]);
}

export function startFeedServer() {
  const files = new Map<string, string | Buffer>();
  /** Answers in place of the file at a path. */
  const handlers = new Map<string, (url: URL, request: Request) => Response>();
  const requests: { path: string; status: number; apiKey: string | null }[] = [];

  function answer(url: URL, request: Request): Response {
    const file = files.get(url.pathname), handler = handlers.get(url.pathname);
    if (handler) return handler(url, request);
    if (file === undefined) return new Response(null, { status: 404 });
    const etag = `"${sha256(file)}"`;
    if (request.headers.get("if-none-match") === etag) return new Response(null, { status: 304 });
    return new Response(new Uint8Array(Buffer.from(file)), { headers: { etag } });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const url = new URL(request.url), response = answer(url, request);
    requests.push({ path: url.pathname, status: response.status, apiKey: request.headers.get("apiKey") });
    return response;
  });
  const origin = `http://127.0.0.1:${server.addr.port}`;
  return {
    files,
    handlers,
    requests,
    origin,
    /** Every source is this server or off. */
    env: {
      EMLSCOPE_OFFLINE: "0",
      EMLSCOPE_CVE_SINCE: String(LAST_YEAR),
      EMLSCOPE_NVD_FEEDS_URL: origin,
      EMLSCOPE_NVD_API_URL: `${origin}/api`,
      EMLSCOPE_CVE_SERVICES_URL: "off",
      EMLSCOPE_CVELIST_URL: "off",
      EMLSCOPE_ESTABLISHED_URL: "off",
      EMLSCOPE_KEV_URL: `${origin}/kev`,
      EMLSCOPE_KEV_MIRROR_URL: "off",
      EMLSCOPE_EPSS_URL: `${origin}/epss`,
      EMLSCOPE_POC_URL: `${origin}/poc`,
    },
    setFeed(name: string | number, items: unknown[], { builtAt = "" } = {}) {
      const date = builtAt && `lastModifiedDate:${builtAt}\r\n`;
      const json = nvdEnvelope(items);
      files.set(feedPath(name), gzipSync(json));
      files.set(`/nvdcve-2.0-${name}.meta`, `${date}size:${json.length}\r\nsha256:${sha256(json).toUpperCase()}\r\n`);
    },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

export const [OLD_ID, NEW_ID, FRESH_ID] = [`CVE-${LAST_YEAR}-0001`, `CVE-${YEAR}-0001`, `CVE-${YEAR}-0002`];

/** Three records, of which `OLD_ID` is in every table. */
export function startStockedServer() {
  const server = startFeedServer();
  server.setFeed(LAST_YEAR, [nvdItem(OLD_ID), { cve: { id: "nonsense" } }]);
  server.setFeed(YEAR, [nvdItem(NEW_ID)]);
  server.setFeed("modified", [nvdItem(FRESH_ID)]);
  server.files.set("/kev", kevFile([OLD_ID]));
  server.files.set("/epss", gzipSync(`#model_version:v1\ncve,epss,percentile\n${OLD_ID},5e-05,0.5\n`));
  server.files.set("/poc", gzipSync(pocTar([OLD_ID])));
  return server;
}

export function feedPath(name: string | number): string {
  return `/nvdcve-2.0-${name}.json.gz`;
}

function sha256(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}

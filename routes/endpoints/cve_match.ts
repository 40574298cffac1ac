import { z } from "zod";
import {
  CveMatchSchema,
  InventoryError,
  matchInventory,
  MAX_COMPONENTS,
  MAX_INVENTORY_BYTES,
  readInventory,
} from "../../cve/mod.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { CVE_EXAMPLES } from "../docs/examples/cves.ts";
import { ApiError } from "../errors/api_error.ts";
import { parseHeaderValue } from "../http/header_value.ts";
import { langParameter } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { SMALL_JSON_ERRORS } from "../http/small_json.ts";
import { defineRoute, shareOf } from "../route.ts";
import { readBodyUpTo } from "../upload/body.ts";
import { recentStatus } from "./cve_stats.ts";

/** The bytes, the text, its objects and the answer. */
const COPIES = 6;

const Inventory = z.looseObject({
  components: z.array(z.looseObject({
    cpe: z.string().optional(),
    purl: z.string().optional().describe("A package URL."),
    vendor: z.string().optional(),
    product: z.string().optional(),
    version: z.string().optional(),
  })).max(MAX_COMPONENTS).optional().describe("Each is a cpe, a purl, or a product with its version."),
}).describe("A list of components, or a CycloneDX JSON document.");

const BODIES = { "application/json": Inventory, "application/vnd.cyclonedx+json": Inventory };

export const matchCves = defineRoute({
  operationId: "matchCves",
  method: "POST",
  path: "/v1/cve/match",
  auth: "cve:read",
  summary: "Find the CVEs that affect some software",
  query: z.object({ lang: langParameter.default(DEFAULT_LANG).describe("Language of the reasons.") }),
  bodies: BODIES,
  response: { description: "One result for each component.", schema: CveMatchSchema },
  errors: SMALL_JSON_ERRORS,
  example: CVE_EXAMPLES.match,
  async handle({ arrivedAtMs, request, query: { lang }, caller }, { cves: { store, sync }, uploads, now }) {
    using ticket = uploads.open(shareOf(caller), arrivedAtMs);
    const bytes = await readBodyUpTo(request, { ticket, maxBytes: MAX_INVENTORY_BYTES, copies: COPIES });
    const entries = readEntries(bytes, parseHeaderValue(request.headers.get("content-type") ?? "").value);
    return json(await matchInventory(entries, { store, status: await recentStatus(sync, now()), lang }));
  },
});

/** The content is judged before its label, so that an SBOM of another format is named as what it is. */
function readEntries(bytes: Uint8Array, mediaType: string): unknown[] {
  if (bytes.length === 0) {
    throw new ApiError("empty_body", {
      message: { en: "No component was received.", fr: "Aucun composant n'a été reçu." },
    });
  }
  const isJson = Object.hasOwn(BODIES, mediaType);
  try {
    const entries = readInventory(bytes);
    if (isJson) return entries;
  } catch (error) {
    if (!(error instanceof InventoryError)) throw error;
    if (!isJson) throw new ApiError("unsupported_media_type", { message: error.reason });
    if (error.kind === "syntax") throw new ApiError("invalid_json", { message: error.reason });
    throw new ApiError("invalid_parameter", { param: "components", message: error.reason });
  }
  throw new ApiError("unsupported_media_type", {
    message: { en: "Content-Type must be application/json.", fr: "Content-Type doit être application/json." },
  });
}

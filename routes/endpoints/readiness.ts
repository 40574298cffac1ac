import { z } from "zod";
import type { Localized } from "../../lang.ts";
import { type DatabasePart, PROBE_KEPT_MS } from "../../storage/mod.ts";
import { ApiError } from "../errors/api_error.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

/** Anyone can ask, so the cause goes only to the log. */
const FAILURES: Record<DatabasePart | "workers", Localized> = {
  database_read: {
    en: "This instance cannot read its database.",
    fr: "Cette instance ne peut pas lire sa base de données.",
  },
  database_write: {
    en: "This instance cannot write to its database.",
    fr: "Cette instance ne peut pas écrire dans sa base de données.",
  },
  workers: {
    en: "This instance has no worker left to analyse mail.",
    fr: "Cette instance n'a plus de worker pour analyser les messages.",
  },
};

export const getReadiness = defineRoute({
  operationId: "getReadiness",
  method: "GET",
  path: "/readyz",
  auth: "public",
  summary: "Check that this instance can use its database and its workers",
  response: { description: "The instance is ready for calls.", schema: z.object({ status: z.literal("ok") }) },
  errors: ["server_busy"],
  errorTexts: { server_busy: "This instance is not ready. error.details.part names what fails." },
  example: { answer: { status: "ok" } },
  async handle(_call, { pool, probe }) {
    const part = pool.healthy ? await probe.check() : "workers";
    if (part === null) return json({ status: "ok" });
    throw new ApiError("server_busy", {
      message: FAILURES[part],
      details: { part },
      headers: { "Retry-After": String(PROBE_KEPT_MS / 1000) },
    });
  },
});

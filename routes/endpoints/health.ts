import { z } from "zod";
import { serverBusy } from "../errors/api_error.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

export const getHealth = defineRoute({
  operationId: "getHealth",
  method: "GET",
  path: "/healthz",
  auth: "public",
  summary: "Check that this instance can analyse mail",
  response: { description: "The instance is healthy.", schema: z.object({ status: z.literal("ok") }) },
  errors: ["server_busy"],
  errorTexts: { server_busy: "This instance cannot analyse mail and needs a restart." },
  example: { answer: { status: "ok" } },
  handle(_call, { pool }) {
    if (pool.healthy) return json({ status: "ok" });
    throw serverBusy({
      en: "This instance cannot analyse mail and needs a restart.",
      fr: "Cette instance ne peut plus analyser de messages et doit être redémarrée.",
    });
  },
});

import { z } from "zod";
import type { Lang } from "../../lang.ts";
import { describeFault, MAX_POLICY_BYTES, PolicyError, type PolicyRecord, readPolicy } from "../../policies/mod.ts";
import { ApiError } from "../errors/api_error.ts";
import { readBodyUpTo } from "../upload/body.ts";
import type { Ticket } from "../upload/uploads.ts";
import { parseHeaderValue } from "./header_value.ts";
import { preferredLanguage } from "./language.ts";

/** RFC 9512 registers application/yaml, and names the others as its older aliases. */
const MEDIA_TYPES = ["application/json", "application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml"];

/** The bytes, the text, and the checked policy with its JSON. */
const COPIES = 6;

export const PolicyDocument = z.looseObject({}).describe("GET /v1/policy/schema describes every key.");

export const POLICY_BODIES = Object.fromEntries(MEDIA_TYPES.map((type) => [type, PolicyDocument]));

/** Reads and checks the policy that a request holds. */
export async function readPolicyBody(request: Request, ticket: Ticket): Promise<PolicyRecord> {
  if (!MEDIA_TYPES.includes(parseHeaderValue(request.headers.get("content-type") ?? "").value)) {
    throw new ApiError("unsupported_media_type", {
      message: {
        en: "Content-Type must be application/json or application/yaml.",
        fr: "Content-Type doit être application/json ou application/yaml.",
      },
    });
  }
  const bytes = await readBodyUpTo(request, { ticket, maxBytes: MAX_POLICY_BYTES, copies: COPIES });
  // More likely a script that lost its file than a wish to empty the policy.
  if (bytes.length === 0) {
    throw new ApiError("empty_body", {
      message: {
        en: "No policy was received. Send it as the body, or use DELETE to remove the stored one.",
        fr: "Aucune politique n'a été reçue. Envoyez-la dans le corps, ou supprimez l'actuelle avec DELETE.",
      },
    });
  }
  return await readPolicy(bytes).catch(explainFaults(request));
}

/** For a `catch`: turns a policy's faults into the API's error. */
export function explainFaults({ headers }: Request): (error: unknown) => never {
  return (error) => {
    throw error instanceof PolicyError ? refusal(error, preferredLanguage(headers.get("accept-language"))) : error;
  };
}

function refusal({ faults }: PolicyError, lang: Lang): ApiError {
  const list = (lang: Lang) => faults.map((fault) => describeFault(fault, lang)).join(" ");
  return new ApiError("invalid_parameter", {
    param: faults[0].path || undefined,
    message: {
      en: `The policy was refused. ${list("en")}`,
      fr: `La politique a été refusée. ${list("fr")}`,
    },
    details: { faults: faults.map(({ path, line, message }) => ({ path, line, message: message[lang] })) },
  });
}

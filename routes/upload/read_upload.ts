import type { z } from "zod";
import { MAX_POLICY_BYTES } from "../../policies/mod.ts";
import { ApiError } from "../errors/api_error.ts";
import { type HeaderValue, parseHeaderValue } from "../http/header_value.ts";
import { parseJsonObject } from "../http/json_body.ts";
import { parseFields, parseParameters } from "../http/parameters.ts";
import { free, readBody, tooLarge } from "./body.ts";
import { EmlFile, FormFields, JsonFields, TriedPolicy } from "./fields.ts";
import { parseMultipart } from "./multipart.ts";
import { envelopeBytes } from "./sizes.ts";
import type { Ticket } from "./uploads.ts";

/** Above the limit of every text field, so a value cut here is still refused. */
const MAX_FIELD_BYTES = 8 * 1024;

export interface Upload {
  /** Owns its buffer, which can therefore be transferred. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The parameters found in the body. */
  fields?: Omit<z.output<typeof JsonFields>, "eml" | "eml_base64">;
  /** The name that a form gave the file. */
  ownName?: string;
  /** The message came as text, which `bytes` holds in UTF-8. */
  isText?: boolean;
}

interface Format {
  /** The largest body, given the largest file. */
  maxBytes(fileBytes: number): number;
  /** How many times the body's size it takes to decode it. */
  copies: number;
  schema: z.ZodType;
  open(body: Uint8Array<ArrayBuffer>, contentType: HeaderValue): Upload;
}

const RAW: Format = { schema: EmlFile, maxBytes: (fileBytes) => fileBytes, copies: 1, open: (bytes) => ({ bytes }) };

const FORMATS = new Map<string, Format>([
  ["message/rfc822", RAW],
  ["application/octet-stream", RAW],
  ["application/vnd.ms-outlook", RAW],
  ["multipart/form-data", {
    schema: FormFields.extend({ file: EmlFile, policy: TriedPolicy }),
    maxBytes: envelopeBytes,
    copies: 2,
    open: openForm,
  }],
  ["application/json", { schema: JsonFields, maxBytes: envelopeBytes, copies: 3, open: openJson }],
]);

export const UPLOAD_BODIES = Object.fromEntries([...FORMATS].map(([mediaType, { schema }]) => [mediaType, schema]));

/** Reads the file out of a request in any of the accepted content types. */
export async function readUpload(request: Request, ticket: Ticket): Promise<Upload> {
  const contentType = parseHeaderValue(request.headers.get("content-type") ?? "");
  const format = FORMATS.get(contentType.value);
  if (!format) throw new ApiError("unsupported_media_type");

  const { fileBytes } = ticket.uploads.limits;
  const body = await readBody(request, { ticket, maxBytes: format.maxBytes(fileBytes), copies: format.copies });
  if (body.length === 0) throw new ApiError("empty_body");
  const upload = format.open(body, contentType);
  if (upload.bytes !== body) free(body);
  if (upload.bytes.length === 0) throw new ApiError("empty_body");
  if (upload.bytes.length > fileBytes) throw tooLarge(ticket.uploads, fileBytes);
  return upload;
}

function openForm(body: Uint8Array<ArrayBuffer>, { parameters }: HeaderValue): Upload {
  const parts = parseMultipart(body, parameters.get("boundary"));
  const named = (wanted: string) => parts.filter(({ name }) => name === wanted);
  const [file, another] = named("file");
  if (!file) throw new ApiError("empty_body", { param: "file" });
  if (another) {
    throw new ApiError("invalid_parameter", {
      param: "file",
      message: { en: "Send one file per request.", fr: "Envoyez un seul fichier par requête." },
    });
  }
  const getAll = (name: string) =>
    named(name).map(({ content }) => new TextDecoder().decode(content.subarray(0, MAX_FIELD_BYTES)));
  // It is long, may be empty, and has a limit of its own.
  const policy = named("policy").map(({ content }) =>
    new TextDecoder().decode(content.subarray(0, MAX_POLICY_BYTES + 1))
  );
  return {
    fields: { ...parseFields(FormFields, { getAll }), policy: policy[0] },
    ownName: parseParameters(FormFields, { filename: file.filename ?? undefined }).filename,
    bytes: file.content.slice(),
  };
}

function openJson(body: Uint8Array): Upload {
  const { eml, eml_base64: base64, ...fields } = parseParameters(JsonFields, parseJsonObject(body));
  if (eml && base64) {
    throw new ApiError("invalid_parameter", {
      param: "eml_base64",
      message: { en: "Send eml or eml_base64, not both.", fr: "Envoyez eml ou eml_base64, pas les deux." },
    });
  }
  return { bytes: base64 ? decodeBase64(base64) : new TextEncoder().encode(eml ?? ""), fields, isText: !base64 };
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  // fromBase64 skips all white space, but a space is often a "+" lost on the way.
  if (![" ", "\t", "\f"].some((space) => text.includes(space))) {
    try {
      return Uint8Array.fromBase64(text, { lastChunkHandling: "strict" });
    } catch {
      // Reported below.
    }
  }
  throw new ApiError("invalid_base64", { param: "eml_base64" });
}

import { truncate } from "../common/mod.ts";
import { domainIn, type FieldReader, parseTags } from "./fields.ts";

/** A DKIM-Signature header: a claim, until a receiver reports on it. */
export interface Signature {
  domain: string | null;
  selector: string | null;
  algorithm: string | null;
  /** The `b=` value, which `header.b` abbreviates. */
  data: string;
}

const MAX_TAG_LENGTH = 128;

export function readSignatures(fields: FieldReader): Signature[] {
  return fields("dkim-signature").map(({ value }) => {
    const tags = parseTags(value);
    const short = (name: string) => truncate(tags.get(name) ?? "", MAX_TAG_LENGTH) || null;
    return {
      domain: domainIn(tags.get("d")),
      selector: short("s"),
      algorithm: short("a")?.toLowerCase() ?? null,
      data: (tags.get("b") ?? "").slice(0, MAX_TAG_LENGTH).replace(/\s/g, ""),
    };
  });
}

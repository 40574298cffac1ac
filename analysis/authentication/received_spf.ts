import { tokenize } from "../common/mod.ts";
import type { HeaderField } from "../message/mod.ts";
import { domainIn } from "./fields.ts";
import { normalizeResult, readDetails, type ResultsHeader } from "./results_header.ts";

/** Reads Received-SPF (RFC 7208 §9.1) as the Authentication-Results header that would say the same. */
export function parseReceivedSpf({ value, position }: HeaderField): ResultsHeader {
  const { properties, comment } = readDetails(tokenize(value));
  const result = normalizeResult(value);
  const sender = properties.get("envelope-from") ?? /domain of (?:transitioning )?(\S+)/i.exec(comment)?.[1];
  const helo = properties.get("helo");
  if (sender && properties.get("identity")?.toLowerCase() !== "helo") properties.set("smtp.mailfrom", sender);
  if (helo) properties.set("smtp.helo", helo);
  return {
    position,
    // The comment opens with the writer's name.
    id: domainIn(/^([\w-]+\.[\w.-]+):/.exec(comment)?.[1] ?? properties.get("receiver")),
    instance: null,
    results: result ? [{ method: "spf", result, properties, comment }] : [],
  };
}

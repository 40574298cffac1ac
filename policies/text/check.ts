import { Buffer } from "node:buffer";
import { loadSharing, type Policy } from "../../analysis/contract.ts";
import { readDocument } from "./document.ts";
import { PolicyError, refusal } from "./faults.ts";
import { MAX_LISTED_FAULTS, MAX_NORMALISED_BYTES } from "./limits.ts";
import { checkReferences } from "./references.ts";
import { policySchema } from "./schema.ts";
import { parseValue } from "./shapes.ts";
import { readEntries } from "./values.ts";

export async function checkPolicy(source: string): Promise<Policy> {
  const document = await readDocument(source);
  const schema = policySchema(await readEntries(document.texts), await loadSharing());
  const { data: policy, findings } = parseValue(schema, document.value ?? {});
  const faults = findings.concat(await checkReferences(document.value)).slice(0, MAX_LISTED_FAULTS + 1)
    .map(({ path, explain }) => document.faultAt(path, explain()));
  if (!policy || document.faults.length + faults.length > 0) throw new PolicyError([...document.faults, ...faults]);
  if (Buffer.byteLength(JSON.stringify(policy)) <= MAX_NORMALISED_BYTES) return policy;
  throw refusal({
    en: "The policy is larger than 2 MiB once its domains and URLs are written in ASCII.",
    fr: "La politique dépasse 2 Mio une fois ses domaines et ses URL écrits en ASCII.",
  });
}

import type { Localized } from "../../lang.ts";
import { readCpe } from "../match/cpe.ts";
import type { CveQuery } from "./query.ts";

/** The filter that makes a query meaningless, and why. */
export function faultOf(
  { cpe, product, version }: Pick<CveQuery, "cpe" | "product" | "version">,
): { param: string; message: Localized } | null {
  const named = cpe ? readCpe(cpe) : null;
  if (cpe && !named) {
    const en = "cpe must be a CPE name with a product, such as cpe:2.3:a:apache:log4j:2.14.1.";
    const fr = "cpe doit être un nom CPE avec un produit, comme cpe:2.3:a:apache:log4j:2.14.1.";
    return { param: "cpe", message: { en, fr } };
  }
  if (!version || product || (named && !named.version)) return null;
  const en = "version needs product, or a cpe that has no version of its own.";
  const fr = "version demande product, ou un cpe qui n'a pas sa propre version.";
  return { param: "version", message: { en, fr } };
}

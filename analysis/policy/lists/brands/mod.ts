import type { Brand } from "./brand.ts";
import { COMMERCE } from "./commerce.ts";
import { FINANCE } from "./finance.ts";
import { PUBLIC_SERVICES } from "./public_services.ts";
import { TECHNOLOGY } from "./technology.ts";

export type { Brand };

/** The brands and public services that phishing most often passes itself off as. */
export const BRANDS: readonly Brand[] = [...TECHNOLOGY, ...FINANCE, ...COMMERCE, ...PUBLIC_SERVICES];

/** For each signal: `fires` maps a name to its points and a message, `spares` to an honest look-alike. */
import { CONTENT } from "./content.ts";
import { FILES } from "./files.ts";
import { HEADERS } from "./headers.ts";
import { LINKS } from "./links.ts";
import { SENDERS } from "./senders.ts";
import { WORDING } from "./wording.ts";

import { TEAM } from "./team.ts";

export const CASES = { ...TEAM, ...CONTENT, ...FILES, ...HEADERS, ...LINKS, ...SENDERS, ...WORDING };

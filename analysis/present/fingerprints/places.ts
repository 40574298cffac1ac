/** Where a link leads, named so that two customers of one service never share the name. */
import { findParent } from "../../common/mod.ts";
import type { Scene } from "../../observe/mod.ts";
import { FREE_HOSTING } from "../../policy/mod.ts";

export type Action = Scene["actions"][number];

const MAX_URL_LENGTH = 2048;

function isOwnHost({ host, hosting, owner, link, destinationHost, landingHost }: Action): boolean {
  if (hosting === "page") return findParent(host, FREE_HOSTING) !== host.replace(/^www\./, "");
  const isRelay = destinationHost !== landingHost || (link.flags.includes("tracking") && link.host === host);
  return (owner === "sender" || owner === "stranger") && !isRelay;
}

/** Its host, or on a shared host the whole address. Null for the front page of a shared host. */
export function placeOf(action: Action): string | null {
  if (isOwnHost(action)) return action.host;
  const { host, pathname, search } = action.landing;
  return pathname === "/" && !search ? null : `${host}${pathname}${search}`.slice(0, MAX_URL_LENGTH);
}

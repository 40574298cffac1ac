import { isPublicIp, isWithin } from "../common/mod.ts";
import { MICROSOFT, operatorOf } from "./operators.ts";
import type { Received } from "./received.ts";

/** Where the recipient's side of the chain ends. */
export interface Boundary {
  /** The hop where the recipient's side accepted the message from outside. Null for internal or unsent mail. */
  entry: Received | null;
  /** The lines that the recipient's side wrote, newest first, `entry` included. */
  receiving: Received[];
  /** Who runs the hosts that wrote them, as `operatorOf` names them. */
  operators: ReadonlySet<string>;
  /** The header position of the newest line that the sender supplied, or Infinity. */
  senderSide: number;
}

/** These take mail from outside, even when it comes from another customer of the same provider. */
const BORDER_HOSTS = ["mx.google.com", "mail.protection.outlook.com", "mail.protection.office365.us", "amazonaws.com"];

/** Delivery to a mailbox, or collection from one. */
const MAILBOX_PROTOCOL = /^(?:LMTP|POP3|IMAP|mapi)/i;

export function findBoundary(newestFirst: Received[]): Boundary {
  const operators = new Set<string>();
  for (const [index, line] of newestFirst.entries()) {
    if (line.by) operators.add(operatorOf(line.by));
    if (!comesFromOutside(line, operators)) continue;
    const senderSide = newestFirst[index + 1]?.position ?? Infinity;
    return { entry: line, receiving: newestFirst.slice(0, index + 1), operators, senderSide };
  }
  return { entry: null, receiving: newestFirst, operators, senderSide: Infinity };
}

function comesFromOutside({ ip, by, helo, reverseDns, protocol }: Received, operators: Set<string>): boolean {
  if (!ip || !isPublicIp(ip) || MAILBOX_PROTOCOL.test(protocol ?? "")) return false;
  if (by && BORDER_HOSTS.some((host) => isWithin(by, host))) return true;
  // A greeting is a claim, except behind Microsoft's border, where no reverse name is written.
  const peer = reverseDns ?? (by && operatorOf(by) === MICROSOFT ? helo : null);
  return !peer || !operators.has(operatorOf(peer));
}

import { isAligned } from "../common/mod.ts";
import type { Envelope } from "../message/mod.ts";
import type { Authentication } from "../schema.ts";
import type { Claims } from "./checks.ts";
import { domainIn } from "./fields.ts";

type Identity = Authentication["identities"][number];

/** Each name that the message gives for its origin, and whether it matches the From domain. */
export function listIdentities(envelope: Envelope, { fromDomain, signatures }: Claims): Identity[] {
  const identity = (role: Identity["role"], { address = null, domain }: Partial<Identity>): Identity[] => {
    if (!address && !domain) return [];
    return [{
      role,
      address,
      domain: domain ?? null,
      aligned: domain && fromDomain ? isAligned(domain, fromDomain) : null,
    }];
  };
  const mailbox = (role: Identity["role"], address: string | null) =>
    identity(role, { address, domain: mailboxDomain(address) });
  const replyTo = new Set(envelope.replyTo.map(({ address }) => address));
  const signers = new Set(signatures.map(({ domain }) => domain));
  return [
    ...mailbox("from", envelope.from.address),
    ...mailbox("sender", envelope.sender.address),
    ...[...replyTo].flatMap((address) => mailbox("reply_to", address)),
    ...mailbox("return_path", envelope.returnPath),
    ...[...signers].flatMap((domain) => identity("dkim", { domain })),
    ...identity("message_id", { domain: mailboxDomain(envelope.messageId?.replace(/[[\]]/g, "").split(">")[0]) }),
  ];
}

export function mailboxDomain(address: string | null | undefined): string | null {
  return address?.includes("@") ? domainIn(address) : null;
}

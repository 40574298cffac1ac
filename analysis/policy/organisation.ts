/** What the operator knows about their own organisation. */
export interface Organisation {
  protectedDomains: readonly string[];
  /** The authserv-ids of the organisation's mail servers. */
  trustedReceivers: readonly string[];
}

export { readDecoderFile } from "./decoder_file.ts";
export type { DnsSettings } from "./dns/resolver.ts";
export { type DnsServer, parseDnsServer } from "./dns/servers.ts";
export type { Outcome, VerdictBrief } from "./messages.ts";
export { AnalysisPool, type PoolStats } from "./pool.ts";
export { LARGE_BYTES } from "./queue.ts";

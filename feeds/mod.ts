/** What every sync needs: downloads, streams of bytes, the back-off and the lease. It knows no format. */
export { withBackOff } from "./back_off.ts";
export * from "./chunks.ts";
export { type Download, download, type DownloadOptions } from "./download.ts";
export { FeedError, reasonOf } from "./feed_error.ts";
export { isLeased, Lease } from "./lease.ts";
export { pace, paceForServing } from "./pace.ts";
export { type Patience, REAL_TIMING, type Timing } from "./timing.ts";

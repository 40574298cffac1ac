export { inspectGzip } from "./gzip.ts";
export { inspectIso } from "./iso.ts";
export { LISTED_NAMES } from "./listing.ts";
export { inspectRar } from "./rar.ts";
export { inspect7z } from "./seven_zip.ts";
export { inspectTar, startsAsTar } from "./tar.ts";
export { inspectZip, readZip } from "./zip.ts";
export { endsAsZip, zipEntries } from "./zip_entries.ts";

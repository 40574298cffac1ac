export { inspectOdf } from "./odf.ts";
export { inspectOle } from "./ole.ts";
export { inspectOoxml } from "./ooxml.ts";
export { inspectRtf } from "./rtf.ts";

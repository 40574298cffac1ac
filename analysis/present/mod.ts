/** What a finished analysis is turned into for its readers. */
export { advise } from "./advice/advice.ts";
export { prepareExport, toMisp, toStix } from "./exports/mod.ts";
export { listFingerprints } from "./fingerprints/mod.ts";
export { listObservables } from "./observables.ts";
export { previewOf } from "./preview.ts";
export { writeReport } from "./report/report.ts";
export { rateObservables } from "./risk.ts";
export { MAX_LIST_BYTES, MAX_SHOWN_MESSAGES, trimLists, worstMessages } from "./trim.ts";

/** Holds `web/`, `model/` and `fixtures/`: the project's folder, or that of the bundle, which has the same layout. */
export const ROOT_FOLDER: string = import.meta.dirname!;

/** The packages that the console imports: the path that it asks for, and the browser module that answers it. */
export const VENDOR_FILES = [
  { path: "web/vendor/purify.js", specifier: "dompurify" },
  { path: "web/vendor/fflate.js", specifier: "fflate/browser" },
] as const;

/** The console splits an mbox and groups its queue with the very modules that the command line uses. */
export const SHARED_MODULES = ["campaigns/mod.js", "mailbox/mod.js"] as const;

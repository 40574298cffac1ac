/** A worker that refuses every job, and holds a job named "held" until the pool has read the decoder. */
import { openLine } from "../../workers/job_line.ts";

self.onmessage = ({ data }) => {
  if (data.tables) return;
  if (data.options?.filename.endsWith("held")) self.postMessage({ kind: "needs_decoder" });
  else self.postMessage({ kind: "refused", refusal: { kind: "not_mail", looksLike: null } });
};
const { end } = openLine();
self.postMessage({ kind: "ready", line: end }, [end.port]);

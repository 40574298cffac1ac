/** A worker whose job is the fault named by the file name. */
import { serveJobs } from "../../workers/job_loop.ts";

function spin(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

const worker = crypto.randomUUID();

serveJobs((_bytes, { filename }) => {
  if (filename === "throw") throw new TypeError("words of the message\n    at more words");
  if (filename === "loop") spin(Infinity);
  if (filename === "environment") Deno.env.get("HOME");
  return { worker };
});

// These faults strike outside the deadline's reach.
const answer = self.onmessage;
self.onmessage = (event) => {
  const { filename } = event.data.options;
  if (filename === "crash") throw new Error("crash");
  if (filename === "silence") return;
  answer(event);
};

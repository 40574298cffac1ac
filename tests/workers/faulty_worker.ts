/** A worker whose job is the fault named by the file name. */
import { serveJobs } from "../../workers/job_loop.ts";

function spin(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

const worker = crypto.randomUUID();
let runs = 0;

serveJobs((bytes, { filename }, { established }) => {
  if (filename === "throw") throw new TypeError("words of the message\n    at more words");
  if (filename === "loop") spin(Infinity);
  if (filename === "brief") spin(8);
  if (filename === "slow") spin(150);
  if (filename === "environment") Deno.env.get("HOME");
  return {
    verdict: { level: "low", signals: [] },
    worker,
    filename,
    size: bytes.length,
    runs: ++runs,
    listBytes: established?.byteLength,
  };
});

// These faults strike outside the deadline's reach, when the job is given to an idle worker.
const answer = self.onmessage;
self.onmessage = (event) => {
  const { filename } = event.data.options ?? {};
  if (filename === "crash") throw new Error("crash");
  if (filename === "silence") return;
  if (filename === "late") return void setTimeout(() => answer(event), 1000);
  answer(event);
};

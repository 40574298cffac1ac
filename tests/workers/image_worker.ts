/** A worker whose job is to inspect one image. */
import { Budget } from "../../analysis/common/budget.ts";
import { inspectImage } from "../../analysis/attachments/inspectors/images/mod.ts";
import { serveJobs } from "../../workers/job_loop.ts";

serveJobs((bytes) => {
  const seen = [];
  inspectImage(bytes, {
    budget: new Budget(),
    link() {},
    finding: (_kind, detail) => seen.push(detail),
    skipped: ({ en }) => seen.push(en),
  });
  return Object.assign(seen, { verdict: { level: "low", signals: [] } });
});

import { analyze } from "../analysis/mod.ts";
import { serveJobs } from "./job_loop.ts";

serveJobs(analyze);

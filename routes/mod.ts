export { type AppOptions, createApp } from "./app.ts";
export { answerLimits, Answers } from "./http/answers.ts";
export { Metrics } from "./metrics/metrics.ts";
export { Uploads } from "./upload/uploads.ts";

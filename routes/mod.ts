export { type AppOptions, createApp } from "./app.ts";
export { Uploads } from "./upload/uploads.ts";

export const REFERENCE_PATH = "/docs";
export const ERRORS_PATH = "/docs/errors";
export const SIGNALS_PATH = "/docs/signals";
export const OPENAPI_PATH = "/v1/openapi.json";

import { errorsPage } from "../docs/errors_page.ts";
import { ERRORS_PATH, REFERENCE_PATH, SIGNALS_PATH } from "../docs/paths.ts";
import { referencePage } from "../docs/reference_page.ts";
import { signalsPage } from "../docs/signals_page.ts";
import { catalogueFor } from "../errors/codes.ts";
import { defineRoute } from "../route.ts";

export const getReferencePage = defineRoute({
  operationId: "getReferencePage",
  method: "GET",
  path: REFERENCE_PATH,
  auth: "public",
  summary: "Read the API reference",
  handle: ({ routes, origin }, { uploads }) =>
    referencePage({ routes, origin, catalogue: catalogueFor(uploads.limits.fileBytes) }),
});

export const getErrorsPage = defineRoute({
  operationId: "getErrorsPage",
  method: "GET",
  path: ERRORS_PATH,
  auth: "public",
  summary: "Read about the error codes",
  handle: (_call, { uploads }) => errorsPage(catalogueFor(uploads.limits.fileBytes)),
});

export const getSignalsPage = defineRoute({
  operationId: "getSignalsPage",
  method: "GET",
  path: SIGNALS_PATH,
  auth: "public",
  summary: "Read about the signals",
  handle: signalsPage,
});

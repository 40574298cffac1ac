/** The parameters of an analysis, in each of the places where they can be sent. */
import { z } from "zod";
import { SECTIONS } from "../../analysis/contract.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { booleanParameter, commaList, langParameter } from "../http/parameters.ts";

/** File systems stop at 255; the rest leaves room for a path. */
const MAX_FILENAME_CHARS = 1024;
const MAX_LIST_CHARS = 256;
const MAX_LIST_ITEMS = 32;

const INCLUDE = `Optional sections, as a comma-separated list of ${SECTIONS.join(", ")}. ` +
  "explain gives the observations behind the verdict, and the signals that fired and were not paid.";
const LANG = "Language of the labels and of the report.";
const VERIFY = "Also check SPF, DKIM, DMARC and ARC over DNS. A lookup can warn the sender. " +
  "Off unless the operator chose otherwise.";
const POLICY =
  "A policy's text, to try in place of the account's. Nothing is stored. It needs the scope policy:manage.";
const FILENAME = "Echoed in file.name.";

const sections = commaList(SECTIONS);
const listText = z.string().max(MAX_LIST_CHARS);
const sectionsInBody = z.union([listText, z.array(listText).max(MAX_LIST_ITEMS)]).pipe(sections);
const filename = z.string().max(MAX_FILENAME_CHARS);

export const UploadQuery = z.object({
  include: sections.optional().describe(INCLUDE),
  lang: langParameter.default(DEFAULT_LANG).describe(LANG),
  filename: filename.optional().describe(FILENAME),
  verify: booleanParameter.optional().describe(VERIFY),
});

export const FormFields = z.object({
  include: sectionsInBody.optional().describe(INCLUDE),
  lang: langParameter.optional().describe(LANG),
  filename: filename.optional().describe(`${FILENAME} By default, the name of the uploaded file.`),
  verify: booleanParameter.optional().describe(VERIFY),
});

export const JsonFields = z.object({
  eml: z.string().nullish().describe(
    "The message as text, whose characters stand whatever charset it declares. Send this or eml_base64.",
  ),
  eml_base64: z.string().nullish().describe("The file in base64, which keeps its exact bytes."),
  include: sectionsInBody.nullish().describe(`${INCLUDE} An array works too.`),
  lang: langParameter.nullish().describe(LANG),
  filename: filename.nullish().describe(FILENAME),
  verify: booleanParameter.nullish().describe(VERIFY),
  policy: z.string().nullish().describe(POLICY),
});

export const TriedPolicy = z.string().optional().describe(POLICY);

export const EmlFile = z.file().describe("The .eml file.");

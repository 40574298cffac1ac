import { API_VERSION } from "../version.ts";
import { analyzeFile, listHeaders } from "./analyze_message.ts";
import type { InspectionScope } from "./attachments/mod.ts";
import { Budget } from "./common/mod.ts";
import { describeEngine } from "./engine.ts";
import { IntentModel } from "./language/mod.ts";
import { openPolicy } from "./open_policy.ts";
import { BlockLists, EstablishedDomains } from "./policy/mod.ts";
import { advise, listFingerprints, prepareExport, previewOf, toMisp, toStix, writeReport } from "./present/mod.ts";
import type { AnalysisOptions, Tables } from "./request.ts";
import type { EmlAnalysis } from "./schema.ts";
import type { Task } from "./task.ts";

/**
 * Bytes in, analysis out: parse, gather facts, judge, present. Synchronous and free of I/O, so that the same input gives
 * the same result and a deadline can interrupt it. Throws `RefusedMessage` for a file that gets no analysis.
 */
export function analyze(
  bytes: Uint8Array,
  options: AnalysisOptions,
  tables: Tables & Pick<InspectionScope, "onDamage">,
): EmlAnalysis {
  const { lang, include, verified } = options, policy = openPolicy(options), { organisation } = policy;
  const established = new EstablishedDomains(tables.established ?? null);
  const task: Task = {
    name: options.filename,
    isText: options.isText,
    lang,
    ...policy,
    verified,
    budget: new Budget(),
    model: new IntentModel(tables.model),
    established,
    blockLists: new BlockLists(tables.blocked, established),
    areHeadersVouched: true,
    onDamage: tables.onDamage,
    depth: 0,
    relatedCves: [],
  };
  const { result, message, subject } = analyzeFile(bytes, task);
  // A mark comes before a mere mention of the same id.
  const related = task.relatedCves.toSorted((a, b) =>
    Number(a.relation === "quoted") - Number(b.relation === "quoted")
  );
  const analysis: EmlAnalysis = {
    id: options.id,
    object: "eml.analysis",
    api_version: API_VERSION,
    created_at: options.createdAt,
    lang,
    ...result,
    fingerprints: listFingerprints(subject),
    advice: advise(result, lang),
    related_cves: related.filter(({ id }, index) => related.findIndex((other) => other.id === id) === index),
    engine: describeEngine(tables, options),
  };
  if (include.includes("headers")) analysis.headers = listHeaders(message);
  if (include.includes("body")) analysis.body = { text: joinParts(message.texts), html: joinParts(message.htmls) };
  if (include.includes("preview")) analysis.preview = previewOf(subject.scene);
  if (include.includes("report")) analysis.report = { markdown: writeReport(analysis) };
  if (include.includes("explain")) analysis.explain = subject.explain();
  if (include.includes("stix") || include.includes("misp")) {
    const exported = prepareExport(analysis, organisation.protectedDomains);
    if (include.includes("stix")) analysis.stix = toStix(analysis, exported);
    if (include.includes("misp")) analysis.misp = toMisp(analysis, exported);
  }
  return analysis;
}

function joinParts(parts: string[]): string | null {
  return parts.length ? parts.join("\n") : null;
}

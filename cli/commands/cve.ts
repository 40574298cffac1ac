import { type Command, CommanderError, Option } from "commander";
import type { Cves } from "../../cve/mod.ts";
import { CVE_SEVERITIES, CVE_SORTS } from "../../cve/contract.ts";
import { DEFAULT_LANG, LANGS } from "../../lang.ts";
import { DAY_MS } from "../../time.ts";
import { printStatus } from "../cve_status.ts";
import { withDatabase } from "../database.ts";
import { type Environment, resolveTyped } from "../paths.ts";
import { readSettings } from "../settings.ts";
import { failOnErrors, interactive, throwReason } from "../syncing.ts";
import { printRecords } from "../terminal.ts";
import { readChoices, readInteger, readMoment } from "../values.ts";

const COUNTS = ["read", "changed", "skipped"] as const;
/** Once a record is printed, how long the CVE Program has to add to it for the next time. */
const ENRICHMENT_GRACE_MS = 1000;
const STOPPED = "Stopped. What was read is stored; run the command again to finish.";

const readPast = (text: string) => readMoment(text, "past").getTime();

export function addCveCommand(program: Command, environment: Environment): void {
  const cve = program.command("cve").description("search, fill and inspect the CVE database")
    .addHelpText(
      "after",
      "\nExamples:\n  emlscope cve search buffer overflow --severity critical\n  emlscope cve show CVE-2021-44228" +
        "\n  emlscope cve match log4j 2.14.1",
    );
  const lang = () => new Option("--lang <lang>", "language of the labels").choices(LANGS).default(DEFAULT_LANG);

  cve.command("search")
    .description("search the stored records")
    .argument("[word...]", "words that must all occur, a product and its version, a CPE name, or the start of an id")
    .option("--vendor <name>", "only those that affect a product of this vendor")
    .option("--product <name>", "only those that affect this product")
    .option("--version <version>", "only those that affect this version of the product")
    .option("--cpe <name>", "only those that affect this CPE name")
    .option("--severity <list>", `one or more of ${CVE_SEVERITIES}`, (text) => readChoices(text, CVE_SEVERITIES))
    .option("--kev", "only those known to be exploited")
    .option("--ransomware", "only those used by ransomware")
    .option("--poc", "only those with a public proof of concept")
    .option("--days <n>", "published within this many days", (text) => readInteger(text, { min: 1, max: 3650 }))
    .option("--changed-since <when>", "changed in this database since a date, or within a time such as 12h", readPast)
    .option("--kev-added-since <when>", "listed by CISA since a date, or within a time such as 7d", readPast)
    .addOption(new Option("--sort <order>", "order of the results").choices(CVE_SORTS).default("recent"))
    .option("--limit <n>", "how many to show", (text) => readInteger(text, { min: 1, max: 100 }), 20)
    .addOption(lang())
    .option("--json", "print JSON")
    .action(async (words: string[], { severity, days, json, lang, ...filters }) => {
      const publishedSince = days && Date.now() - days * DAY_MS;
      const query = { q: words.join(" "), severities: severity, publishedSince, ...filters };
      const { searchCves } = await import("../cve_lookup.ts");
      await withCves(environment, (cves) => searchCves(cves, { json, lang, query }));
    });

  cve.command("show")
    .description("show one record, fetched live if it is not stored")
    .argument("<id>", "such as CVE-2021-44228")
    .addOption(lang())
    .option("--json", "print JSON")
    .action(async (text: string, shown) => {
      const { showCve } = await import("../cve_lookup.ts");
      await withCves(environment, async (cves) => {
        await showCve(cves, { ...shown, text });
        await cves.enricher.settle(ENRICHMENT_GRACE_MS);
      });
    });

  cve.command("match")
    .description("say which stored CVEs affect some software")
    .argument("<what...>", "a CycloneDX JSON file (- for standard input), PRODUCT VERSION, a CPE or a package URL")
    .option("--json", "print JSON")
    .addOption(new Option("--csv", "print one CSV row for each component and CVE").conflicts("json"))
    .addOption(
      new Option("--fail-on <what>", "exit with 2 for an exploited CVE, or one of this severity or above")
        .choices(["kev", ...CVE_SEVERITIES.filter((name) => name !== "unknown")]),
    )
    .action(async (words: string[], options) => {
      const { matchComponents, readComponents } = await import("../cve_match.ts");
      const entries = await readComponents(words, environment);
      await withCves(environment, async (cves) => {
        const isReached = await matchComponents(cves, { ...options, entries });
        if (isReached) throw new CommanderError(2, "emlscope.failOn", "A CVE reached the level.");
      });
    });

  cve.command("sync")
    .description("fetch what is new from every source")
    .option("--json", "print JSON")
    .action(({ json }) =>
      withCves(environment, async ({ sync }) => {
        const results = await sync.run({ ...interactive(STOPPED), force: true });
        printRecords(results, { json, columns: ["source", ...COUNTS], whenEmpty: "Every source is off." });
        failOnErrors(results.map(({ source, error }) => ({ name: source, error })), "sources");
      })
    );

  cve.command("import")
    .description("load files in the sources' formats, with no network")
    .argument("<file...>", "NVD JSON, CVE JSON 5, KEV, EPSS or the PoC archive, plain or gzipped")
    .option("--json", "print JSON")
    .action((paths: string[], { json }) =>
      withCves(environment, async ({ sync }) => {
        const results = await sync.importFiles(
          paths.map((path) => resolveTyped(path, environment)),
          interactive(STOPPED),
        );
        printRecords(results, { json, columns: ["path", "kind", ...COUNTS], whenEmpty: "No files." });
        failOnErrors(results.map(({ path, error }) => ({ name: path, error })), "files");
      })
    );

  cve.command("status")
    .description("show each source's freshness, counts and last error")
    .option("--json", "print JSON")
    .action(({ json }) => withCves(environment, (cves) => printStatus(cves, { json })));
}

async function withCves(environment: Environment, use: (cves: Cves) => Promise<void>): Promise<void> {
  const settings = readSettings(environment);
  const { openCves } = await import("../../cve/mod.ts");
  await withDatabase(settings, async (kv) => {
    using cves = openCves(kv, { settings: settings.cve });
    await use(cves).catch(throwReason);
  });
}

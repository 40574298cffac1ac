/** Bundles the project into `dist/`, then, if asked, compiles that into binaries or installs it as a command. */
import { join } from "node:path";
import { ROOT_FOLDER, SHARED_MODULES } from "../assets.ts";
import { buildBundle, DIST } from "./build/bundle.ts";
import { runDeno, RUNTIME_FLAGS } from "./build/deno.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];
/** What no import leads to. The console's scripts are data here, but harmless as modules. */
const EMBEDDED = [
  "analysis_worker.js",
  "import_worker.js",
  "zxing_reader.wasm",
  "web",
  ...SHARED_MODULES,
  "model",
  "fixtures",
  "THIRD_PARTY_LICENSES.txt",
];

const [step, ...targets] = Deno.args;
if (!targets.every((target) => TARGETS.includes(target))) {
  console.error(`Usage: deno task compile [TARGET…]\nTargets: ${TARGETS.join(", ")}`);
  Deno.exit(2);
}

await buildBundle();
console.log(`Built ${DIST}`);
const common = ["--no-config", "--no-check", ...RUNTIME_FLAGS];
if (step === "install") {
  await runDeno(["install", "--global", "--force", "--name", "emlscope", ...common, join(DIST, "main.js")], {
    cwd: DIST,
  });
}
if (step === "compile") {
  for (const target of targets.length ? targets : [Deno.build.target]) {
    const output = join(ROOT_FOLDER, "binaries", `emlscope-${target}${target.includes("windows") ? ".exe" : ""}`);
    const includes = EMBEDDED.flatMap((path) => ["--include", path]);
    await runDeno(["compile", "--target", target, "--output", output, ...common, ...includes, "main.js"], {
      cwd: DIST,
    });
  }
}

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { ROOT_FOLDER, SHARED_MODULES, VENDOR_FILES } from "../../assets.ts";
import manifest from "../../deno.json" with { type: "json" };
import { runDeno } from "./deno.ts";

export const DIST = join(ROOT_FOLDER, "dist");

/** Oak's Node build brings its own copy of what Deno has natively, which is slower and a megabyte to load. */
const NATIVE_GLOBALS: esbuild.Plugin = {
  name: "native-globals",
  setup: (build) =>
    build.onLoad({ filter: /oak[\\/].*_dnt\.shims\.js$/ }, () => ({
      contents: `export const { Deno, Blob, crypto, fetch, File, FormData, Headers, Request, Response } = globalThis;
        export const dntGlobalThis = globalThis;`,
    })),
};

/** For the CommonJS packages, which require Node's built-in modules. */
const BANNER = `import{createRequire as _r}from"node:module";const require=_r(import.meta.url);`;

/** Writes `dist/`, which needs nothing but Deno. */
export async function buildBundle(): Promise<void> {
  // esbuild reads packages from a node_modules folder, which the project itself does without.
  const scratch = await Deno.makeTempDir({ prefix: "emlscope-build-" });
  try {
    for (const name of ["deno.json", "deno.lock"]) cpSync(join(ROOT_FOLDER, name), join(scratch, name));
    await runDeno(["install", "--quiet", "--frozen", "--node-modules-dir=auto"], { cwd: scratch });
    const packages = join(scratch, "node_modules");
    rmSync(DIST, { recursive: true, force: true });
    const { metafile } = await esbuild.build({
      absWorkingDir: ROOT_FOLDER,
      entryPoints: {
        main: "main.ts",
        analysis_worker: "workers/analysis_worker.ts",
        import_worker: "cve/sync/import_worker.ts",
      },
      outdir: DIST,
      nodePaths: [packages],
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      // Names stay, since an error is logged by its class and place.
      minifyWhitespace: true,
      minifySyntax: true,
      banner: { js: BANNER },
      plugins: [NATIVE_GLOBALS, nodePrefix()],
      metafile: true,
      logLevel: "error",
    });
    cpSync(join(packages, "zxing-wasm/dist/reader/zxing_reader.wasm"), join(DIST, "zxing_reader.wasm"));
    for (const { path, specifier } of VENDOR_FILES) {
      cpSync(fileURLToPath(import.meta.resolve(specifier)), join(DIST, path));
    }
    const vendored = VENDOR_FILES.map(({ specifier }) => join(packages, specifier).replaceAll("\\", "/"));
    writeFileSync(join(DIST, "THIRD_PARTY_LICENSES.txt"), licencesOf([...Object.keys(metafile.inputs), ...vendored]));
    addPackageFiles();
  } finally {
    await esbuild.stop();
    rmSync(scratch, { recursive: true });
  }
}

/** Deno resolves a built-in module in an import only under its `node:` name. */
function nodePrefix(): esbuild.Plugin {
  const filter = new RegExp(
    `^(${builtinModules.filter((name) => /^[a-z]/.test(name) && !name.includes(":")).join("|")})$`,
  );
  return {
    name: "node-prefix",
    setup: (build) => build.onResolve({ filter }, ({ path }) => ({ path: `node:${path}`, external: true })),
  };
}

function addPackageFiles(): void {
  mkdirSync(join(DIST, "fixtures"));
  for (const path of ["web", ...SHARED_MODULES, "model", "fixtures/example.eml", "LICENSE", "README.md"]) {
    cpSync(join(ROOT_FOLDER, path), join(DIST, path), { recursive: true });
  }
  cpSync(join(import.meta.dirname!, "launcher.cjs"), join(DIST, "launcher.cjs"));
  const { version, license, unstable, permissions, tasks } = manifest;
  const write = (name: string, value: object) => writeFileSync(join(DIST, name), `${JSON.stringify(value, null, 2)}\n`);
  write("deno.json", {
    unstable,
    lock: false,
    // Beside a package.json, Deno would otherwise look for its dependency, which only the launcher uses.
    nodeModulesDir: "none",
    permissions: { emlscope: permissions.emlscope },
    tasks: { cli: tasks.cli.replace("main.ts", "main.js") },
  });
  write("package.json", {
    name: "emlscope",
    version,
    license,
    description: "Tells whether an email is dangerous, and why",
    type: "module",
    bin: { emlscope: "launcher.cjs" },
    optionalDependencies: { deno: "2.9.6" },
  });
}

function licencesOf(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].map((path) => {
    const folder = resolve(ROOT_FOLDER, path);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return `${name} ${version} (${license})\n\n${texts.join("\n")}`;
  });
  // A package that the server and the console both use is reached by two paths.
  return [...new Set(notices)].sort().join(`\n${"-".repeat(80)}\n`);
}

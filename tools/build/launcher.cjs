#!/usr/bin/env node
// The `emlscope` command of the npm package: runs the bundle beside it on Deno.
const { spawn } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");

/** The package's own, else one on the PATH. Its wrapper script is bypassed, as that passes no signal on. */
function findDeno() {
  try {
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return "deno";
  }
}

const flags = require("./deno.json").tasks.cli.split(" ").slice(1, -1);
const args = [...flags, "--config", join(__dirname, "deno.json"), join(__dirname, "main.js"), ...process.argv.slice(2)];
const child = spawn(findDeno(), args, { stdio: "inherit", env: { ...process.env, DENO_NO_PACKAGE_JSON: "1" } });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
child.on("error", (error) => {
  console.error(`error: Cannot start Deno: ${error.message}`);
  process.exit(1);
});

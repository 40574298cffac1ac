import manifest from "../../deno.json" with { type: "json" };

/** The permissions and V8 flags of the `cli` task, spelt out for commands that fix them once and for all. */
export const RUNTIME_FLAGS: readonly string[] = [
  ...Object.entries(manifest.permissions.emlscope).map(([name, scope]) =>
    `--allow-${name}${scope === true ? "" : `=${scope}`}`
  ),
  ...manifest.unstable.map((feature) => `--unstable-${feature}`),
  ...manifest.tasks.cli.split(" ").filter((word) => word.startsWith("--v8-flags")),
];

export async function runDeno(args: string[], { cwd }: { cwd: string }): Promise<void> {
  // The bundle's package.json is for npm: Deno must not fetch what it lists.
  const env = { DENO_NO_PACKAGE_JSON: "1" };
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd, env }).spawn().status;
  if (!success) throw new Error(`deno ${args[0]} failed`);
}

import { spawnSync } from "node:child_process";

/** A test that is skipped for want of a program. CI installs them all, so there it runs, and fails. */
export function needing(programs: string[], name: string): { name: string; ignore: boolean } {
  const missing = programs.filter((program) => spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0);
  const ignore = missing.length > 0 && !Deno.env.get("REQUIRE_RECIPE_TOOLS");
  // In the name, since a quiet run shows no other output.
  return { name: ignore ? `${name} (skipped: install ${missing.join(" and ")} to run it)` : name, ignore };
}

export async function runProgram(
  [program, ...args]: string[],
  { input = "", ...options }: { input?: string | Uint8Array; cwd?: string; env?: Record<string, string> } = {},
) {
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped", stderr: "piped", ...options })
    .spawn();
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), new Response(input).body!.pipeTo(child.stdin)]);
  return { code, output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

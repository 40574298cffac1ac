import { spawnSync } from "node:child_process";

/** Whether to skip a test for want of a program. CI installs them all, so there the test runs, and fails. */
export function lacksPrograms(test: string, programs: string[]): boolean {
  const missing = programs.filter((program) => spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0);
  if (missing.length === 0 || Deno.env.get("REQUIRE_RECIPE_TOOLS")) return false;
  console.warn(`Skipped: ${test}. Install ${missing.join(" and ")} to run it.`);
  return true;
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

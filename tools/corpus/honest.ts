import { relative } from "node:path";
import { filesUnder } from "../../cli/evaluation/samples.ts";

/** The messages of a `.tar.gz`, which is unpacked outside the project and removed again. */
export async function readArchive(path: string): Promise<{ name: string; bytes: Uint8Array }[]> {
  const folder = await Deno.makeTempDir({ prefix: "emlscope-honest-" });
  try {
    const { success } = await new Deno.Command("tar", { args: ["-xzf", path, "-C", folder] }).spawn().status;
    if (!success) throw new Error(`Cannot unpack ${path}`);
    return filesUnder(folder).filter((file) => file.endsWith(".eml"))
      .map((file) => ({ name: relative(folder, file), bytes: Deno.readFileSync(file) }));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

import { basename } from "node:path";
import type { EmlAnalysis, Organisation, PackedPolicy } from "../../analysis/contract.ts";
import { AnalysisPool } from "../../workers/mod.ts";
import { jsonOf } from "../batch.ts";
import type { Environment } from "../paths.ts";
import { readOrganisation } from "../settings.ts";
import { readStoredLists } from "../stored_lists.ts";

/** Workers that give verdicts with the settings and the stored lists of `analyze`. */
export class Judge implements Disposable {
  readonly #organisation: Organisation;
  readonly #pool: AnalysisPool;

  private constructor(size: number, environment: Environment) {
    this.#organisation = readOrganisation(environment);
    this.#pool = new AnalysisPool({ size });
  }

  static async start(size: number, environment: Environment): Promise<Judge> {
    const judge = new Judge(size, environment), pool = judge.#pool;
    try {
      pool.useLists(await readStoredLists(environment));
      await pool.ready();
      return judge;
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  async verdictOf(
    { name, bytes }: { name: string; bytes: Uint8Array<ArrayBuffer> },
    policy: PackedPolicy | undefined,
  ): Promise<EmlAnalysis["verdict"]> {
    const outcome = await this.#pool.analyze(bytes, {
      id: "evaluation",
      createdAt: new Date().toISOString(),
      filename: basename(name),
      lang: "en",
      include: [],
      organisation: this.#organisation,
      policy,
    });
    return (JSON.parse(jsonOf(outcome)) as EmlAnalysis).verdict;
  }

  [Symbol.dispose](): void {
    this.#pool.close();
  }
}

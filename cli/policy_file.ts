import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type PackedPolicy, packPolicy, type Policy } from "../analysis/contract.ts";
import { MAX_POLICY_BYTES, PolicyError, readPolicy } from "../policies/mod.ts";
import { type Environment, resolveTyped } from "./paths.ts";
import { locatePolicy } from "./settings.ts";
import { ListedError, messageOf } from "./terminal.ts";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file.",
  EISDIR: "it is a folder.",
  EACCES: "permission is denied.",
};

/** Takes a resolved path. Its errors name the file, and `printError` lists the faults. */
export async function readPolicyFile(path: string): Promise<{ policy: Policy; source: string }> {
  // One byte past the limit is enough to be refused.
  const bytes = await buffer(createReadStream(path, { end: MAX_POLICY_BYTES })).catch((error) => {
    throw new Error(`Cannot read the policy ${path}: ${READ_FAILURES[error.code] ?? messageOf(error)}`);
  });
  try {
    return await readPolicy(bytes);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    throw new ListedError(`The policy ${path} is refused.`, error.message.split("\n"));
  }
}

/** The policy that a flag names, or else the one of EMLSCOPE_POLICY. */
export async function choosePolicy(
  typed: string | undefined,
  environment: Environment,
): Promise<PackedPolicy | undefined> {
  const path = typed === undefined ? locatePolicy(environment) : resolveTyped(typed, environment);
  return path === null ? undefined : packPolicy((await readPolicyFile(path)).policy);
}

import { isAbsolute, join, resolve } from "node:path";
import { ROOT_FOLDER } from "../assets.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Resolves a path from where the user typed it: `deno task` moves to the project and leaves that place in INIT_CWD. */
export function resolveTyped(path: string, { INIT_CWD }: Environment): string {
  return resolve(INIT_CWD && Deno.cwd() === ROOT_FOLDER ? INIT_CWD : ".", path);
}

/** Where this system keeps a user's application data, or null when the user has no home. */
export function userDataFolder({ HOME, LOCALAPPDATA, XDG_DATA_HOME }: Environment): string | null {
  if (XDG_DATA_HOME && isAbsolute(XDG_DATA_HOME)) return XDG_DATA_HOME;
  if (Deno.build.os === "windows") return LOCALAPPDATA || null;
  if (!HOME) return null;
  return join(HOME, Deno.build.os === "darwin" ? "Library/Application Support" : ".local/share");
}

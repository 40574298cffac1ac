import { Buffer } from "node:buffer";
import type { CveSort, Position } from "../../cve/mod.ts";
import { ApiError } from "../errors/api_error.ts";

export function encodeCursor(position: Position, sort: CveSort): string {
  return Buffer.from(`${sort},${position.join()}`).toString("base64url");
}

/** Takes only what `encodeCursor` could have made for this sort. */
export function decodeCursor(cursor: string, sort: CveSort): Position {
  const [, key, publishedAt, id] = Buffer.from(cursor, "base64url").toString().split(",", 4).map(Number);
  const position = [key, publishedAt, id] as const;
  if (position.every(Number.isFinite) && encodeCursor(position, sort) === cursor) return position;
  throw new ApiError("invalid_parameter", {
    param: "cursor",
    message: {
      en: "cursor must be the next_cursor of a search with the same sort.",
      fr: "cursor doit être le next_cursor d'une recherche ayant le même tri.",
    },
  });
}

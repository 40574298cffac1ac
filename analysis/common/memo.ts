/** A message names the same few hosts and addresses dozens of times. Nothing is remembered from one to the next. */

const MAX_ENTRIES = 2000;
const MAX_KEY_LENGTH = 300;

const memos: Map<string, unknown>[] = [];
let isRemembering = false;

/** For a pure function. It remembers only inside `withMemos`. */
export function memoize<T extends NonNullable<unknown> | null>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  memos.push(known);
  return (key) => {
    if (!isRemembering || key.length > MAX_KEY_LENGTH) return compute(key);
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size < MAX_ENTRIES) known.set(key, value);
    }
    return value;
  };
}

export function withMemos<T>(work: () => T): T {
  isRemembering = true;
  try {
    return work();
  } finally {
    isRemembering = false;
    for (const memo of memos) memo.clear();
  }
}

/** A fault of a source or of a file, as opposed to one of the database. */
export class FeedError extends Error {
  /** Whether asking again at once may help. */
  readonly isPassing: boolean;
  readonly status: number | undefined;
  /** How long the source wants to be left alone. */
  readonly throttleMs: number;

  constructor(message: string, options: { isPassing?: boolean; status?: number; throttleMs?: number } = {}) {
    super(message);
    this.isPassing = options.isPassing ?? true;
    this.status = options.status;
    this.throttleMs = options.throttleMs ?? 0;
  }
}

/** An error's text without its URLs, since a mirror's may hold a secret. */
export function reasonOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return (cause instanceof Error ? cause.message : String(cause)).replace(/https?:\/\/[^\s)]+/g, "…").slice(0, 300);
}

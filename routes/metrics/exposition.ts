/** Prometheus's text format. Its own client library would add about 0.1 s to each start, for these few lines. */

export const EXPOSITION_TYPE = "text/plain; version=0.0.4; charset=utf-8";

export type Labels = Readonly<Record<string, string>>;

export interface Sample {
  /** Follows the family's name, as `_bucket` does. */
  suffix?: string;
  labels?: Labels;
  value: number;
}

export interface Family {
  name: string;
  type: "counter" | "gauge" | "histogram";
  help: string;
  samples: readonly Sample[];
}

export function expose(families: readonly Family[]): string {
  return families.map(({ name, type, help, samples }) =>
    `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${samples.map((sample) => writeSample(name, sample)).join("")}`
  ).join("");
}

function writeSample(name: string, { suffix = "", labels = {}, value }: Sample): string {
  const pairs = Object.entries(labels).map(([label, text]) => `${label}="${escapeValue(text)}"`).join(",");
  return `${name}${suffix}${pairs && `{${pairs}}`} ${writeNumber(value)}\n`;
}

function escapeValue(text: string): string {
  return text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
}

function writeNumber(value: number): string {
  return value === Infinity ? "+Inf" : String(value);
}

export class Histogram {
  readonly #bounds: readonly number[];
  readonly #counts: number[];
  #sum = 0;

  /** The upper bounds, rising. */
  constructor(bounds: readonly number[]) {
    this.#bounds = [...bounds, Infinity];
    this.#counts = this.#bounds.map(() => 0);
  }

  get count(): number {
    return this.#counts.reduce((sum, count) => sum + count);
  }

  observe(value: number): void {
    let bucket = 0;
    while (value > this.#bounds[bucket]) bucket++;
    this.#counts[bucket]++;
    this.#sum += value;
  }

  samples(labels: Labels): Sample[] {
    let total = 0;
    const buckets = this.#bounds.map((bound, bucket) => (
      { suffix: "_bucket", labels: { ...labels, le: writeNumber(bound) }, value: total += this.#counts[bucket] }
    ));
    return [...buckets, { suffix: "_sum", labels, value: this.#sum }, { suffix: "_count", labels, value: total }];
  }
}

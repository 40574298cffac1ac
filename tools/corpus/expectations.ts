import type { EmlAnalysis } from "../../analysis/contract.ts";

/** One line of `expected.jsonl`. A missing key is not asserted. */
export interface Expectation {
  file: string;
  subject?: string;
  from_address?: string | null;
  message_id?: string | null;
  received_count?: number;
  attachments?: { filename?: string; size?: number; sha256?: string }[];
  hrefs?: string[];
}

const ASSERTED = ["subject", "from_address", "message_id", "received_count", "attachments", "hrefs"] as const;

function collapse(text: string): string {
  return text.replace(/[ \t\r\n\f\v]+/g, " ").trim();
}

/** What differs, by key. `analysis` is null when the message was refused. */
export function disagreements(expected: Expectation, analysis: EmlAnalysis | null): string[] {
  if (!analysis) return ASSERTED.some((key) => key in expected) ? ["no analysis"] : [];
  const { message, routing, attachments, links } = analysis;
  const urls = new Set(links.map(({ url }) => url));
  const agrees: Record<typeof ASSERTED[number], () => boolean> = {
    subject: () => collapse(expected.subject!) === collapse(message.subject),
    from_address: () => expected.from_address?.toLowerCase() === message.from.address?.toLowerCase(),
    message_id: () => expected.message_id === message.message_id,
    received_count: () => expected.received_count === routing.hop_count,
    attachments: () =>
      expected.attachments!.every((wanted) =>
        attachments.some((found) => Object.entries(wanted).every(([key, value]) => Reflect.get(found, key) === value))
      ),
    hrefs: () => expected.hrefs!.every((href) => urls.has(URL.parse(href)?.href ?? href)),
  };
  return ASSERTED.filter((key) => key in expected && !agrees[key]()).map((key) => `${key} differs`);
}

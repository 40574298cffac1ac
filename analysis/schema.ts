/** The wire format of an analysis. The engine imports only its types, so workers never load zod. */
import { z } from "zod";
import {
  ACTION_IDS,
  BASES,
  CATEGORIES,
  FINDING_KINDS,
  INDICATOR_TYPES,
  INTENTS,
  LEVELS,
  LINK_FLAGS,
  LINK_SOURCES,
  type Origin,
  ORIGINS,
  RISKS,
  SEVERITIES,
  TEXT_SOURCES,
} from "./vocabulary.ts";
import { LANGS } from "../lang.ts";

const text = z.string().nullable();
const risk = z.enum(RISKS);

const Address = z.object({ name: text, address: text }).meta({ id: "Address" });

const Signal = z.object({
  id: z.string().describe("Stable identifier."),
  label: z.string(),
  points: z.int().min(0),
  severity: z.enum(SEVERITIES),
  evidence: z.array(z.string()).describe("What in the message fired the signal, defanged."),
  attack: z.array(z.string()).describe("MITRE ATT&CK technique ids."),
}).meta({ id: "Signal" });

const ListedIntent = z.object({
  intent: z.enum(INTENTS),
  confidence: z.number().min(0).max(1),
  quote: z.string().describe("The passage, defanged, without its links."),
  source: z.enum(TEXT_SOURCES),
}).meta({ id: "Intent" });

const Verdict = z.object({
  score: z.int().min(0).max(100).describe("The sum of the listed points, capped at 100."),
  level: z.enum(LEVELS).describe("critical from 70, high from 40, moderate from 15."),
  label: z.string(),
  category: z.enum(CATEGORIES).describe(
    "What the message is taken for; none when it is low, unless it is a simulation.",
  ),
  summary: z.string().describe("One defanged sentence: who claims what, and why it is doubted."),
  signals: z.array(Signal),
}).meta({ id: "Verdict" });

const Indicator = z.object({
  type: z.enum(INDICATOR_TYPES),
  value: z.string(),
  defanged: z.string(),
  signal: z.string().describe("The id of the signal that it comes from."),
}).meta({ id: "Indicator" });

const Advice = z.object({
  actions: z.array(z.object({
    id: z.enum(ACTION_IDS).describe("Stable identifier."),
    label: z.string(),
    values: z.array(z.string()).describe("What to block or search for. They are not defanged."),
  })).describe("What to do, most urgent first."),
  reply: z.string().describe("A short answer for the reporter. It quotes nothing of the message."),
}).meta({ id: "Advice" });

const Explanation = z.object({
  observations: z.array(z.object({
    id: z.string().describe("It may change between releases, unlike a signal's."),
    basis: z.enum(BASES).describe("Who vouches for it."),
    evidence: z.array(z.string()),
  })),
  suppressed: z.array(z.object({ id: z.string(), reason: z.string() })).describe(
    "Signals that fired and were not paid.",
  ),
}).meta({ id: "Explanation" });

const MessageSummary = z.object({
  subject: z.string(),
  date: text,
  message_id: text,
  mailer: text,
  from: Address,
  reply_to: Address,
  return_path: text,
  to: z.array(Address),
  cc: z.array(Address),
}).meta({ id: "Message" });

const VerifiedCheck = z.object({
  result: z.enum(["pass", "fail", "softfail", "neutral", "policy", "none", "temperror", "permerror"]),
  reason: z.string().describe("In English. It may quote the message or a DNS record."),
  domain: text.describe("The domain that the result is about. For ARC, the last sealer."),
}).meta({ id: "VerifiedCheck" });

const Verified = z.object({
  spf: VerifiedCheck,
  dkim: VerifiedCheck,
  dmarc: VerifiedCheck.extend({ policy: text }),
  arc: VerifiedCheck,
}).meta({ id: "Verified" });

const Authentication = z.object({
  receiver: text.describe("The server whose recorded results these are."),
  arc: z.boolean().describe("Whether an ARC set is present."),
  spf: z.object({ result: text, domain: text, aligned: z.boolean().nullable() }),
  dkim: z.object({
    result: text,
    domain: text,
    aligned: z.boolean(),
    signatures: z.array(z.object({ domain: text, selector: text, algorithm: text, aligned: z.boolean() })),
  }),
  dmarc: z.object({ result: text, policy: text, header_from: text }),
  identities: z.array(z.object({
    role: z.enum(["from", "sender", "reply_to", "return_path", "dkim", "message_id"]),
    address: text,
    domain: text,
    aligned: z.boolean().nullable().describe("Whether it shares the From address's registrable domain."),
  })),
  verified: Verified.optional().describe("With verify=true: this service's own checks over DNS."),
}).meta({ id: "Authentication" });

const Link = z.object({
  url: z.string().describe("The link as a browser would resolve it."),
  url_defanged: z.string(),
  host: z.string(),
  base_domain: z.string(),
  scheme: z.string(),
  sources: z.array(z.enum(LINK_SOURCES)),
  displayed_texts: z.array(z.string()),
  hidden_destination: text.describe("The final URL inside a wrapper or redirect."),
  flags: z.array(z.enum(LINK_FLAGS)),
  risk,
  occurrences: z.int().min(1),
  found_in: text.describe("The attachment or picture that holds it, if any."),
}).meta({ id: "Link" });

const Observable = z.object({
  value: z.string(),
  defanged: z.string(),
  context: z.array(z.string()).describe("Where the value was seen."),
  risk,
}).meta({ id: "Observable" });

const Hash = z.object({
  value: z.string(),
  algorithm: z.enum(["md5", "sha1", "sha256"]),
  file: z.string(),
  risk,
}).meta({ id: "Hash" });

const Observables = z.object({
  urls: z.array(Observable),
  domains: z.array(Observable),
  ips: z.array(Observable),
  emails: z.array(Observable),
  hashes: z.array(Hash),
  total: z.int(),
}).meta({ id: "Observables" });

const Hop = z.object({
  index: z.int().min(1),
  from_host: text,
  from_reverse_dns: text,
  ip: text,
  ip_public: z.boolean(),
  by_host: text,
  protocol: text,
  tls: z.boolean(),
  date: text,
  delay_seconds: z.int().nullable(),
  anomaly: z.enum(["clock", "slow"]).nullable(),
}).meta({ id: "Hop" });

const Routing = z.object({
  origin_ip: text.describe("The oldest public address. The sender can forge it."),
  connecting_ip: text.describe("The address that the receiver saw."),
  hop_count: z.int(),
  total_seconds: z.int().nullable(),
  anomalies: z.int(),
  hops: z.array(Hop),
}).meta({ id: "Routing" });

const Entry = z.object({
  name: z.string().describe("Its path, through any nested archives."),
  size: z.int().nullable(),
  encrypted: z.boolean(),
  detected_type: text,
  sha256: text.describe("Null when it could not be unpacked."),
  dangerous: z.boolean().describe("Whether its name or its bytes are of a risky type."),
}).meta({ id: "Entry" });

const Finding = z.object({
  kind: z.enum(FINDING_KINDS),
  detail: z.string().describe("A quotation from the file. It is not defanged."),
  file: text.describe("The entry that it was found in; null for the attachment itself."),
}).meta({ id: "Finding" });

const Attachment = z.object({
  filename: text,
  content_type: z.string(),
  size: z.int(),
  inline: z.boolean(),
  md5: text.describe("The digests are null when the content is stored outside the message, as a cloud file is."),
  sha1: text,
  sha256: text,
  dangerous: z.boolean().describe("Whether the extension is a risky one."),
  double_extension: z.boolean(),
  detected_type: text.describe("The media type that its bytes show."),
  entries: z.array(Entry).describe("The files inside it."),
  findings: z.array(Finding),
}).meta({ id: "Attachment" });

const RelatedCve = z.object({
  id: z.string(),
  relation: z.enum(["resemblance", "quoted"]).describe("The message bears its outward mark, or only names it."),
  note: z.string(),
  evidence: z.array(z.string()),
  severity: text.describe("This and the fields below are null when the database does not hold the record."),
  cvss_score: z.number().nullable(),
  kev: z.boolean().nullable(),
  epss: z.object({ score: z.number(), percentile: z.number() }).nullable(),
}).meta({ id: "RelatedCve" });

const Preview = z.object({
  text,
  html: text.describe("As the sender wrote it. Never render it without a sanitiser and a sandbox."),
  pictures: z.array(z.object({
    content_id: z.string().describe("Without its angle brackets."),
    data_url: z.string().describe("PNG, JPEG, GIF, WebP or BMP, as its bytes say."),
  })).describe("The pictures that the HTML names with cid:."),
  links: z.array(z.object({
    url: z.string().describe("The link as a browser would resolve it."),
    destination: z.string().describe("Where a click lands, past the known wrappers. Defanged."),
    host: z.string().describe("The destination's, defanged."),
    onward: text.describe("A URL that the destination carries, and may or may not lead to. Defanged."),
    risk,
  })),
  truncated: z.boolean().describe("Whether a limit cut a body, or left out a picture or a link."),
}).meta({ id: "Preview" });

const StixBundle = z.object({
  type: z.literal("bundle"),
  id: z.string(),
  objects: z.array(z.looseObject({ type: z.string(), spec_version: z.literal("2.1"), id: z.string() })).optional()
    .describe("Always there in an analysis. STIX allows no empty list."),
}).meta({ id: "StixBundle" });

const MispEvent = z.object({
  Event: z.looseObject({
    uuid: z.string(),
    info: z.string(),
    Attribute: z.array(
      z.looseObject({ type: z.string(), category: z.string(), value: z.string(), to_ids: z.boolean() }),
    ),
  }),
}).meta({ id: "MispEvent" });

const EDITION = { date: z.string().describe("When its entries last changed."), digest: z.string() };

const Engine = z.object({
  version: z.string().describe("The release of emlscope."),
  model: z.string().describe("The digest of the intent model."),
  lists: z.object({
    established: z.object(EDITION).nullable().describe("The list of established domains, or null when none is loaded."),
    blocked: z.array(z.object({ name: z.string(), ...EDITION })).describe("The server's block lists, by name."),
  }),
  policy: text.describe("The digest of the policy and the organisation's settings, or null when there is none."),
}).meta({ id: "Engine" });

const OF_ANY_MESSAGE = {
  file: z.object({ name: text, size: z.int(), md5: z.string(), sha1: z.string(), sha256: z.string() }),
  verdict: Verdict,
  indicators: z.array(Indicator).describe("What is worth blocking. Empty when the verdict is low."),
  intents: z.array(ListedIntent).describe("What the text asks, honestly or not, best first."),
  message: MessageSummary,
  authentication: Authentication,
  links: z.array(Link),
  observables: Observables,
  routing: Routing,
  attachments: z.array(Attachment),
  reported: z.object({
    index: z.int().min(0).describe("Its place in attached_messages."),
    reporter: Address.describe("The outer sender. Both fields are null for a later message of a mailbox."),
  }).nullable().describe("The message inside that the category, the summary and the indicators describe, if any."),
};

/** What the upload and each message inside it have in common. */
export type AnyMessage = z.infer<z.ZodObject<typeof OF_ANY_MESSAGE>> & { attached_messages: AttachedMessage[] };
export type AttachedMessage = AnyMessage & { origin: Origin };

const AttachedMessage: z.ZodType<AttachedMessage> = z.object({
  origin: z.enum(ORIGINS).describe("Attached, forwarded as text, returned by a report, or later in an mbox."),
  ...OF_ANY_MESSAGE,
  attached_messages: z.array(z.lazy(() => AttachedMessage)),
}).meta({ id: "AttachedMessage" });

export const EmlAnalysisSchema = z.object({
  id: z.string(),
  object: z.literal("eml.analysis"),
  api_version: z.string(),
  created_at: z.string(),
  lang: z.enum(LANGS),
  ...OF_ANY_MESSAGE,
  attached_messages: z.array(AttachedMessage).describe("Each message inside, analysed whole."),
  fingerprints: z.array(z.string()).max(16).describe("Opaque. Messages that share any one belong to one campaign."),
  advice: Advice,
  related_cves: z.array(RelatedCve),
  engine: Engine.describe("What the verdict depends on, besides the message."),
  headers: z.array(z.object({ name: z.string(), value: z.string() })).optional().describe("With include=headers."),
  body: z.object({ text, html: text }).optional().describe("With include=body. Never render the HTML."),
  preview: Preview.optional().describe("With include=preview: the reported message, or else this one, for display."),
  report: z.object({ markdown: z.string() }).optional().describe("With include=report."),
  explain: Explanation.optional().describe("With include=explain. It describes the reported message, if any."),
  stix: StixBundle.optional().describe("With include=stix: a STIX 2.1 bundle."),
  misp: MispEvent.optional().describe("With include=misp: a MISP event."),
}).meta({ id: "EmlAnalysis" });

export type Address = z.infer<typeof Address>;
export type Advice = z.infer<typeof Advice>;
export type Entry = z.infer<typeof Entry>;
export type Finding = z.infer<typeof Finding>;
export type RelatedCve = z.infer<typeof RelatedCve>;
export type Attachment = z.infer<typeof Attachment>;
export type Authentication = z.infer<typeof Authentication>;
export type EmlAnalysis = z.infer<typeof EmlAnalysisSchema>;
export type Hash = z.infer<typeof Hash>;
export type Hop = z.infer<typeof Hop>;
export type ListedIntent = z.infer<typeof ListedIntent>;
export type Indicator = z.infer<typeof Indicator>;
export type Explanation = z.infer<typeof Explanation>;
export type Link = z.infer<typeof Link>;
export type Observable = z.infer<typeof Observable>;
export type Observables = z.infer<typeof Observables>;
export type MispEvent = z.infer<typeof MispEvent>;
export type Preview = z.infer<typeof Preview>;
export type StixBundle = z.infer<typeof StixBundle>;
export type Routing = z.infer<typeof Routing>;
export type Signal = z.infer<typeof Signal>;
export type Verdict = z.infer<typeof Verdict>;
export type Verified = z.infer<typeof Verified>;
export type VerifiedCheck = z.infer<typeof VerifiedCheck>;

/** Messages that share a fingerprint. The level, score, category and subject are those of the worst. */
export interface Campaign extends Pick<Verdict, "level" | "score" | "category"> {
  id: string;
  count: number;
  subject: string;
  senders: string[];
  recipients: string[];
  reporters: string[];
  first_seen: string | null;
  last_seen: string | null;
  indicators: Indicator[];
  files: string[];
}

/** What the text asks, one observation for each label of the reader. */
import { findArchivePassword, findIbans, findPhoneNumbers, findWallets, type Label } from "../../language/mod.ts";
import type { IndicatorType } from "../../vocabulary.ts";
import { bySender, type Observer, quoted, type Suspect } from "../observation.ts";
import type { Scene } from "../scene/scene.ts";
import { bestConfidence, countedReading, SURE_CONFIDENCE } from "../scene/readings.ts";
import { divertedReplies } from "./addresses.ts";
import { addressSuspects, senderSuspects } from "./suspects.ts";

const SHAPES = { phone: findPhoneNumbers, iban: findIbans, wallet: findWallets };
type Shape = keyof typeof SHAPES & IndicatorType;

/** The one in the quote, or else the first: a later number is more likely a signature's. */
function shapeSuspects(type: Shape, { quote, text }: { quote: string; text: string }): Suspect[] {
  const [value] = [...SHAPES[type](quote), ...SHAPES[type](text)];
  return value ? [{ type, value }] : [];
}

/** `suspects` says how the reader is to comply. */
function asks(label: Label, suspects: (scene: Scene, quote: string) => Suspect[] = () => []): Observer {
  return bySender((scene) => {
    const reading = countedReading(scene.wording, label);
    return [reading && { evidence: quoted(reading.quote), suspects: suspects(scene, reading.quote) }];
  });
}

/** For a request that is met by writing back, and perhaps by paying or calling. */
function byReply(shape?: Shape): (scene: Scene, quote: string) => Suspect[] {
  return (scene, quote) => [
    // Blackmail is often sent as if from its victim.
    ...scene.auth.authenticated || !scene.recipient.addresses.includes(scene.sender.address)
      ? senderSuspects(scene)
      : [],
    ...divertedReplies(scene).flatMap((address) => addressSuspects(address, scene)),
    ...shape ? shapeSuspects(shape, { quote, text: scene.wording.all }) : [],
  ];
}

function readWith(holds: (confidence: number) => boolean): Observer {
  return bySender(({ wording }) => {
    const best = bestConfidence(wording), percent = Math.round(100 * best);
    return [holds(best) && { en: `Read with ${percent}% confidence`, fr: `Lu avec une confiance de ${percent} %` }];
  });
}

export const ASKS = {
  request_sure: readWith((confidence) => confidence >= SURE_CONFIDENCE),
  request_unsure: readWith((confidence) => confidence > 0 && confidence < SURE_CONFIDENCE),
  asks_credentials: asks("credentials"),
  asks_shared_document: asks("shared_document"),
  asks_fee: asks("fee"),
  asks_refund: asks("refund"),
  asks_workplace_notice: asks("workplace_notice"),
  asks_scan_code: asks("scan_code"),
  asks_wallet_phrase: asks("wallet_phrase"),
  asks_legal_threat: asks("legal_threat", byReply()),
  asks_payment_change: asks("payment_change", byReply("iban")),
  asks_payment_request: asks("payment_request", byReply("iban")),
  asks_gift_card: asks("gift_card", byReply()),
  asks_data_request: asks("data_request", byReply()),
  asks_secrecy: asks("secrecy", byReply()),
  asks_availability: asks("availability", byReply()),
  asks_callback: asks("callback", byReply("phone")),
  asks_tech_support: asks("tech_support", byReply("phone")),
  asks_extortion: asks("extortion", byReply("wallet")),
  asks_advance_fee: asks("advance_fee", byReply()),
  asks_prize: asks("prize", byReply()),
  asks_job_offer: asks("job_offer", byReply()),
  asks_investment: asks("investment", byReply()),
  asks_run_command: asks("run_command", byReply()),
  asks_device_code: asks("device_code", byReply()),
  asks_enable_content: asks("enable_content"),
  asks_open_attachment: asks("open_attachment"),
  asks_urgency: asks("urgency"),
};

/** What a request may come with. */
export const GIVES = {
  gives_wallet: bySender(({ wording }) => findWallets(wording.all)),
  gives_iban: bySender(({ wording }) => findIbans(wording.all)),
  gives_phone: bySender(({ wording }) => findPhoneNumbers(wording.all)),
  gives_password: bySender(({ wording }) => [
    findArchivePassword(wording.all) !== null &&
    { en: "The text gives the password", fr: "Le texte donne le mot de passe" },
  ]),
};

import { wordSet } from "../../lists/words.ts";
import { foldText } from "../../wording/mod.ts";

/** Names and signatures are short; a longer text is read only this far. */
const MAX_TEXT_LENGTH = 3000;

/** The departments and systems that lures claim to come from. */
export const ROLE_WORDS = wordSet(`
  account accounts accounting admin administrateur administration administrator alert alerte alertes alerts assistance
  benefits billing compliance compta comptabilite compte desk direction docs document documents drh efax email facturation
  fax finance help helpdesk hr human humaines informatique it mail mailbox messagerie messages notice notification
  notifications paie password payroll portail portal postmaster resources ressources rh scan scanner secure securite security
  server serveur share sharing sign signature support system systeme tech technical technique verification voice voicemail
  webmail webmaster financiere juridique legal onboarding operations people procurement purchasing recruiting
`);

/** Words that go with any organisation's name without naming another. */
const FILLER_WORDS = wordSet(`
  a abonnement and app auto automated automatique bank banque be business ca card care carte center centre client clientele
  clients cloud co colis com corp corporation customer d de delivery department departement dept des do drive du e en equipe
  espace et eu europe express file files fr france fraud from global gouv gov group groupe id inc info infos international l
  la le les ligne livraison llc ltd manager member membership message mobile mon my ne net no noreply not of office officiel
  official online order orders org page paiement parcel pas pay payment payments protection refund relation remboursement
  renewal reply repondre rewards sa sas service services store subscription suivi team the tracking uk update updates us usa
  vocale votre wallet web your
`);

export const TITLE_WORDS = wordSet(`
  ceo cfo coo chairman chief daf dg dir directeur directrice director executive founder gerant gerante managing pdg president
  presidence presidente vp
`);

export function isGenericWord(word: string): boolean {
  return ROLE_WORDS.has(word) || FILLER_WORDS.has(word) || /^\d+$/.test(word);
}

/** Folded words, in ASCII. */
export function wordsOf(text: string): string[] {
  return foldText(text.slice(0, MAX_TEXT_LENGTH)).match(/[a-z0-9]+/g) ?? [];
}

/** Every run of up to `longest` neighbouring words, joined: "harbour works" also gives "harbourworks". */
export function* joinedRuns(
  words: readonly string[],
  longest: number,
  mayMatch: (run: string) => boolean = () => true,
): Generator<{ text: string; start: number; end: number }> {
  for (let start = 0; start < words.length; start++) {
    let text = "";
    for (let end = start + 1; end <= Math.min(words.length, start + longest); end++) {
      if (!mayMatch(text += words[end - 1])) break;
      yield { text, start, end };
    }
  }
}

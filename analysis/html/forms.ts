import type { HtmlForm } from "./types.ts";

const MAX_FORMS = 100;
const MAX_INPUTS = 100;

const CARD_FIELD = /cc-?(?:num|csc|exp)|card.?(?:num|no\b)|credit.?card|cv[vc]|cryptogramme|num[eé]ro.{0,4}carte/i;
const PASSWORD_FIELD = /passw(?:or)?d|\bpwd\b|mot.?de.?passe/i;
const TYPED_INPUT = /^(?:text|tel|number|password)$/;

/** The forms of a document, and what their fields ask for. */
export class Forms {
  all: HtmlForm[] = [];
  #current: HtmlForm | null = null;

  /** As in a browser, a form inside another is ignored. */
  open(action: string | null): void {
    this.#current ??= this.#add(action);
  }

  close(): void {
    this.#current = null;
  }

  addField(attributes: Map<string, string>, { type, action }: { type: string; action: string | null }): void {
    const isLoose = !this.#current && this.all.at(-1)?.action === null;
    const form = this.#current ?? (isLoose ? this.all.at(-1)! : this.#add(null));
    form.action ??= action;
    const name = attributes.get("name") ?? attributes.get("id") ?? "";
    if (form.inputs.length < MAX_INPUTS) form.inputs.push({ type, name });
    if (!TYPED_INPUT.test(type)) return;
    const purpose = `${name} ${attributes.get("autocomplete") ?? ""} ${attributes.get("placeholder") ?? ""}`;
    form.hasPassword ||= type === "password" || PASSWORD_FIELD.test(purpose);
    form.hasCard ||= CARD_FIELD.test(purpose);
  }

  /** Past the limit, fields join the last form, so that empty forms cannot hide a password. */
  #add(action: string | null): HtmlForm {
    if (this.all.length < MAX_FORMS) this.all.push({ action, inputs: [], hasPassword: false, hasCard: false });
    return this.all.at(-1)!;
  }
}

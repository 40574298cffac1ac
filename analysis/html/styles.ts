import { type Allowance, mapKey } from "../common/mod.ts";
import { findHidingRules, parseStyle, type Style } from "./css.ts";
import { KEPT_COST } from "./limits.ts";

export const NO_STYLE: Style = {};
const MAX_CACHED_STYLES = 1000;
/** V8 hashes a far longer string by its length alone. */
const MAX_CACHED_STYLE_LENGTH = 4096;

/** The style of each element of one document, from its attributes and the sheets before it. */
export class Styles {
  #hidingRules = new Map<string, Style>();
  /** Newsletters repeat a few style attributes hundreds of times. */
  #cache = new Map<string, Style>();
  #tokens: Allowance;

  constructor(tokens: Allowance) {
    this.#tokens = tokens;
  }

  addSheet(sheet: string): void {
    for (const [selector, style] of findHidingRules(sheet, this.#tokens)) {
      if (!this.#tokens.spend(KEPT_COST)) return;
      this.#hidingRules.set(mapKey(selector), style);
    }
  }

  of(name: string, attributes: Map<string, string>): Style {
    const css = attributes.get("style");
    let style = css ? this.#cache.get(css) ?? this.#parse(css) : NO_STYLE;
    const rule = this.#hidingRules.size ? this.#findRule(name, attributes) : undefined;
    if (rule) style = { ...rule, ...style };
    return attributes.has("hidden") ? { removed: true, ...style } : style;
  }

  #parse(css: string): Style {
    const style = parseStyle(css, this.#tokens);
    if (this.#cache.size < MAX_CACHED_STYLES && css.length <= MAX_CACHED_STYLE_LENGTH) this.#cache.set(css, style);
    return style;
  }

  #findRule(name: string, attributes: Map<string, string>): Style | undefined {
    const classes = attributes.get("class") ?? "", id = attributes.get("id");
    const word = /\S+/g;
    // The name is copied for each class.
    for (let match; (match = word.exec(classes)) && this.#tokens.spend(1 + (name.length >> 6));) {
      const rule = this.#ruleFor(name, `.${match[0]}`);
      if (rule) return rule;
    }
    return id === undefined ? undefined : this.#ruleFor(name, `#${id}`);
  }

  #ruleFor(name: string, written: string): Style | undefined {
    const selector = written.toLowerCase();
    return this.#hidingRules.get(mapKey(selector)) ?? this.#hidingRules.get(mapKey(name + selector));
  }
}

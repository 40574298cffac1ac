import { type FoundLink, MAX_MENTIONS } from "../links/mod.ts";
import type { LinkSource } from "../vocabulary.ts";
import { findCssUrls, pixels, type Style } from "./css.ts";
import type { ActiveElement, HtmlForm, HtmlImage } from "./types.ts";

const MAX_IMAGES = 2000;
const MAX_FORMS = 100;
const MAX_INPUTS = 100;
const MAX_ACTIVE_PER_KIND = 200;
const MAX_PIXEL_SIZE = 2;

const CARD_FIELD = /cc-?(?:num|csc|exp)|card.?(?:num|no\b)|credit.?card|cv[vc]|cryptogramme|num[eé]ro.{0,4}carte/i;
const PASSWORD_FIELD = /passw(?:or)?d|\bpwd\b|mot.?de.?passe/i;
const TYPED_INPUT = /^(?:text|tel|number|password)$/;
const SCRIPT_TYPE = /^\s*(?:$|module)|script/i;

export interface Tag {
  name: string;
  attributes: Map<string, string>;
  style: Style;
  hidden: boolean;
  /** The `raw` of the anchor around it. */
  link: string | null;
}

/** Gathers what elements load, submit and run. */
export class Collector {
  links: FoundLink[] = [];
  images: HtmlImage[] = [];
  dataImages: string[] = [];
  forms: HtmlForm[] = [];
  active: ActiveElement[] = [];
  base: string | undefined;
  #form: HtmlForm | null = null;
  #activeByKind = new Map<string, ActiveElement[]>();

  addLink(raw: string | undefined, source: LinkSource): FoundLink | null {
    if (!raw) return null;
    if ((source === "image" || source === "css") && /^\s*data:/i.test(raw)) {
      if (this.dataImages.length < MAX_IMAGES && /^\s*data:image/i.test(raw)) this.dataImages.push(raw.trim());
      return null;
    }
    if (this.links.length > MAX_MENTIONS) return null;
    const link = { raw, source };
    this.links.push(link);
    return link;
  }

  addCss(css: string): void {
    for (const url of findCssUrls(css)) this.addLink(url, "css");
  }

  /** Past the limit, code joins the last element of its kind, so that idle ones cannot hide it. */
  addActive(element: ActiveElement): void {
    const kind = element.url ? `loading ${element.kind}` : element.kind;
    const alike = this.#activeByKind.get(kind) ?? [];
    if (alike.length < MAX_ACTIVE_PER_KIND) {
      alike.push(element);
      this.#activeByKind.set(kind, alike);
      this.active.push(element);
    } else if (element.code) alike.at(-1)!.code += `\n${element.code}`;
  }

  addScript(attributes: Map<string, string>, code: string): void {
    if (!SCRIPT_TYPE.test(attributes.get("type") ?? "")) return;
    this.#addLoader({ kind: "script", name: "script", url: attributes.get("src") ?? hrefOf(attributes) ?? null, code });
  }

  closeForm(): void {
    this.#form = null;
  }

  /** Returns the link that a click on the element's content follows. */
  addElement(tag: Tag): FoundLink | null {
    const { name, attributes } = tag;
    this.addLink(attributes.get("background"), "image");
    switch (name) {
      case "img":
      case "image":
        this.#addImage(tag);
        break;
      case "source":
      case "video":
      case "audio":
      case "bgsound":
      case "v:fill":
      case "v:image":
      case "v:imagedata":
      case "use":
        this.addLink(attributes.get("src"), "image");
        this.addLink(attributes.get("poster") ?? attributes.get("xlink:href"), "image");
        this.#addSrcset(attributes.get("srcset"));
        return name === "v:image" ? this.addLink(attributes.get("href"), "href") : null;
      case "iframe":
      case "frame":
        this.#addLoader({
          kind: "frame",
          name,
          url: attributes.get("src") ?? null,
          code: attributes.get("srcdoc") ?? "",
        });
        break;
      case "object":
      case "embed":
      case "applet":
        this.#addLoader({
          kind: "object",
          name,
          url: attributes.get("data") ?? attributes.get("src") ?? null,
          code: "",
        });
        break;
      case "meta":
        if (attributes.get("http-equiv")?.trim().toLowerCase() === "refresh") this.#addRefresh(attributes);
        break;
      case "base":
        this.base ??= attributes.get("href");
        break;
      case "link":
        if (/stylesheet|preload|prefetch|icon/i.test(attributes.get("rel") ?? "")) {
          this.addLink(attributes.get("href"), "css");
        }
        break;
      case "form":
        this.addLink(attributes.get("action"), "form");
        this.#form ??= this.#openForm(attributes.get("action") || null);
        break;
      case "input":
      case "button":
      case "select":
      case "textarea":
        this.#addField(tag);
        break;
      default:
        if (name === "a" || name === "area" || name.startsWith("v:") || name.endsWith(":a")) {
          return this.addLink(hrefOf(attributes), "href");
        }
    }
    return null;
  }

  #addLoader(element: ActiveElement): void {
    this.addActive(element);
    this.addLink(element.url ?? undefined, element.kind === "refresh" ? "refresh" : "frame");
  }

  #addRefresh(attributes: Map<string, string>): void {
    const target = (attributes.get("content") ?? "").replace(/^[\s\d.]*[;,]?\s*(?:url\s*=\s*)?/i, "");
    const url = /^["']/.test(target) ? target.split(target[0], 2)[1] : target;
    this.#addLoader({ kind: "refresh", name: "meta", url: url || null, code: "" });
  }

  #addImage({ attributes, style, hidden, link }: Tag): void {
    const src = attributes.get("src") ?? hrefOf(attributes);
    const width = style.width ?? pixels(attributes.get("width"));
    const height = style.height ?? pixels(attributes.get("height"));
    const found = this.addLink(src, "image");
    const isTiny = width !== null && height !== null && Math.max(width, height) <= MAX_PIXEL_SIZE;
    if (found && (hidden || isTiny || width === 0 || height === 0)) found.pixel = true;
    if (src && this.images.length < MAX_IMAGES) this.images.push({ src, width, height, hidden, link });
    this.#addSrcset(attributes.get("srcset"));
  }

  /** A candidate is a URL, which may hold commas, then descriptors up to the next comma. */
  #addSrcset(srcset: string | undefined): void {
    if (!srcset) return;
    for (const [, url] of srcset.matchAll(/([^\s,]\S*)(?:(?<=,)|[^,]*)/g)) {
      this.addLink(url.endsWith(",") ? url.slice(0, -1) : url, "image");
    }
  }

  /** Past the limit, fields join the last form, so that empty forms cannot hide a password. */
  #openForm(action: string | null): HtmlForm {
    if (this.forms.length < MAX_FORMS) this.forms.push({ action, inputs: [], hasPassword: false, hasCard: false });
    return this.forms.at(-1)!;
  }

  #addField({ name: tagName, attributes }: Tag): void {
    const action = this.addLink(attributes.get("formaction"), "form")?.raw ?? null;
    if (tagName === "button" && !action) return;
    const isLoose = !this.#form && this.forms.at(-1)?.action === null;
    const form = this.#form ?? (isLoose ? this.forms.at(-1)! : this.#openForm(null));
    form.action ??= action;
    const type = tagName === "input" ? attributes.get("type")?.toLowerCase() || "text" : tagName;
    const name = attributes.get("name") ?? attributes.get("id") ?? "";
    if (form.inputs.length < MAX_INPUTS) form.inputs.push({ type, name });
    if (type === "image") this.addLink(attributes.get("src"), "image");
    if (!TYPED_INPUT.test(type)) return;
    const purpose = `${name} ${attributes.get("autocomplete") ?? ""} ${attributes.get("placeholder") ?? ""}`;
    form.hasPassword ||= type === "password" || PASSWORD_FIELD.test(purpose);
    form.hasCard ||= CARD_FIELD.test(purpose);
  }
}

function hrefOf(attributes: Map<string, string>): string | undefined {
  return attributes.get("href") ?? attributes.get("xlink:href");
}

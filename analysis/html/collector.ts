import type { Allowance } from "../common/mod.ts";
import type { FoundLink } from "../links/mod.ts";
import type { LinkSource } from "../vocabulary.ts";
import { findCssUrls, pixels, type Style } from "./css.ts";
import { Forms } from "./forms.ts";
import { KEPT_COST } from "./limits.ts";
import type { ActiveElement, HtmlImage } from "./types.ts";

const MAX_IMAGES = 2000;
/** Each is decoded and inspected like an attachment. */
const DATA_IMAGE_COST = 10 * KEPT_COST;
const MAX_ACTIVE_PER_KIND = 200;
const MAX_PIXEL_SIZE = 2;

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
  forms = new Forms();
  active: ActiveElement[] = [];
  base: string | undefined;
  #activeByKind = new Map<string, ActiveElement[]>();
  #tokens: Allowance;
  #room: number;

  /** It keeps one link more than `room`, so that the inventory can tell that some were left out. */
  constructor(tokens: Allowance, { room }: { room: number }) {
    this.#tokens = tokens;
    this.#room = room;
  }

  addLink(raw: string | undefined, source: LinkSource): FoundLink | null {
    if (!raw) return null;
    if ((source === "image" || source === "css") && /^\s*data:/i.test(raw)) {
      if (/^\s*data:image/i.test(raw) && this.#tokens.spend(DATA_IMAGE_COST)) this.dataImages.push(raw.trim());
      return null;
    }
    if (this.links.length > this.#room) return null;
    const link = { raw, source };
    this.links.push(link);
    return link;
  }

  addCss(css: string): void {
    for (const url of findCssUrls(css, this.#tokens)) this.addLink(url, "css");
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
        this.forms.open(attributes.get("action") || null);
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
      if (!this.#tokens.spend()) return;
      this.addLink(url.endsWith(",") ? url.slice(0, -1) : url, "image");
    }
  }

  #addField({ name, attributes }: Tag): void {
    const action = this.addLink(attributes.get("formaction"), "form")?.raw ?? null;
    if (name === "button" && !action) return;
    const type = name === "input" ? attributes.get("type")?.toLowerCase() || "text" : name;
    if (type === "image") this.addLink(attributes.get("src"), "image");
    this.forms.addField(attributes, { type, action });
  }
}

function hrefOf(attributes: Map<string, string>): string | undefined {
  return attributes.get("href") ?? attributes.get("xlink:href");
}

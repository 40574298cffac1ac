import type { FoundLink } from "../links/mod.ts";

export interface HtmlImage {
  /** As written: a URL, `cid:` or `data:`. */
  src: string;
  /** In pixels; null when unstated or relative. */
  width: number | null;
  height: number | null;
  hidden: boolean;
  /** The `raw` of the anchor around it. */
  link: string | null;
}

export interface HtmlForm {
  /** As written; null without one, and for fields outside any form. */
  action: string | null;
  inputs: { type: string; name: string }[];
  /** These two hold even when `inputs` was cut at its limit. */
  hasPassword: boolean;
  hasCard: boolean;
}

export interface ActiveElement {
  kind: "script" | "frame" | "object" | "handler" | "refresh";
  /** The tag, or the attribute of a handler (`onload`). */
  name: string;
  /** What it loads, as written. */
  url: string | null;
  /** The source of a script, a handler or a frame's `srcdoc`; else "". */
  code: string;
}

export interface HtmlFacts {
  /** Every URL of the markup, then those written in the visible text outside anchors (source `text`). */
  links: FoundLink[];
  /** What a reader sees, a line for each block. */
  text: string;
  hiddenText: string;
  /** How often hidden text sits inside a visible word. */
  hiddenSplits: number;
  images: HtmlImage[];
  /** The `data:` URLs of images, which are not links. */
  dataImages: string[];
  forms: HtmlForm[];
  active: ActiveElement[];
}

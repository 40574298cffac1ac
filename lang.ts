export const LANGS = ["fr", "en"] as const;
export type Lang = typeof LANGS[number];

/** The contract's default for labels and reports. */
export const DEFAULT_LANG: Lang = "fr";

/** One text in every language. */
export type Localized = Readonly<Record<Lang, string>>;

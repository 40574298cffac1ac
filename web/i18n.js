// @ts-check
/// <reference lib="dom" />

/** @returns {"en" | "fr"} */
export const lang = () => (localStorage.getItem("lang") ?? navigator.language).startsWith("fr") ? "fr" : "en";

/** @param {string} en @param {string} fr */
export const t = (en, fr) => lang() === "fr" ? fr : en;

export { locateText, scanHtml } from "./scanner.ts";
export type { ActiveElement, HtmlFacts, HtmlForm, HtmlImage } from "./types.ts";

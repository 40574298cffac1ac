import type { Lang } from "../../lang.ts";

/** English, unless Accept-Language ranks French above it (RFC 9110 §12.5.4). On a tie the first listed wins. */
export function preferredLanguage(header: string | null): Lang {
  const ranges = (header ?? "").toLowerCase().split(",").map((item) => {
    const [tag, ...parameters] = item.split(";").map((part) => part.trim());
    const weight = parameters.find((parameter) => parameter.startsWith("q="))?.slice(2) ?? 1;
    return { language: tag.split("-")[0], weight: Number(weight) || 0 };
  }).sort((a, b) => b.weight - a.weight);

  const rank = (lang: Lang) =>
    ranges.find(({ language }) => language === lang) ?? ranges.find(({ language }) => language === "*");
  const french = rank("fr");
  const english = rank("en");
  if (!french || french.weight <= 0) return "en";
  return !english || ranges.indexOf(french) < ranges.indexOf(english) ? "fr" : "en";
}

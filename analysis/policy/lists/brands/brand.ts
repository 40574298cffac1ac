export interface Brand {
  name: string;
  /** Other names that a sender or a text uses, products included. */
  aliases: readonly string[];
  /** Domains or hosts of the brand alone. A few hold a self-service host (`sites.google.com`): see hosting.ts. */
  domains: readonly string[];
  /** Domain labels that look-alikes imitate. */
  labels: readonly string[];
  /** The name is also an ordinary word, a surname or a short acronym. */
  ambiguous?: boolean;
}

/** Reads rows of `name, aliases | labels | domains;`. A `?` before the name marks it as ambiguous. */
export function brandTable(table: string): Brand[] {
  return table.split(";").filter((row) => row.trim()).map((row) => {
    const [names = "", labels = "", domains = ""] = row.split("|");
    const [name = "", ...aliases] = names.split(",").map((each) => words(each).join(" "));
    const brand = { name, aliases, labels: words(labels), domains: words(domains).flatMap(expandSuffixes) };
    return name.startsWith("?") ? { ...brand, name: name.slice(1), ambiguous: true } : brand;
  });
}

function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** `shop.com,fr,co.uk` stands for `shop.com shop.fr shop.co.uk`. */
function expandSuffixes(entry: string): string[] {
  const stem = entry.slice(0, entry.indexOf(".") + 1);
  return entry.slice(stem.length).split(",").map((suffix) => stem + suffix);
}

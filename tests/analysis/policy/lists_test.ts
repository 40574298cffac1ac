import assert from "node:assert/strict";
import { brandTable } from "../../../analysis/policy/lists/brands/brand.ts";
import { BRANDS } from "../../../analysis/policy/lists/brands/mod.ts";
import { CONFUSABLES } from "../../../analysis/policy/lists/confusables.ts";
import { DISPOSABLE_MAIL } from "../../../analysis/policy/lists/disposable_mail.ts";
import { FREE_MAIL } from "../../../analysis/policy/lists/free_mail.ts";
import * as hosting from "../../../analysis/policy/lists/hosting.ts";
import * as platforms from "../../../analysis/policy/lists/platforms.ts";
import { PRIVACY_RELAYS } from "../../../analysis/policy/lists/privacy_relays.ts";
import { SHORTENERS } from "../../../analysis/policy/lists/shorteners.ts";
import { hasKnownTld } from "../../../analysis/common/tlds.ts";

const brandDomains = BRANDS.flatMap(({ domains }) => domains);
const repeated = (items) => items.filter((item, index) => items.indexOf(item) !== index);

Deno.test("a brand table gives aliases, suffixes and the ambiguous mark", () => {
  assert.deepEqual(brandTable("?Acme, Acme\n  Pay | acme | acme.com,co.uk\n pay.example; Zed | | zed.example;\n"), [
    {
      name: "Acme",
      aliases: ["Acme Pay"],
      labels: ["acme"],
      domains: ["acme.com", "acme.co.uk", "pay.example"],
      ambiguous: true,
    },
    { name: "Zed", aliases: [], labels: [], domains: ["zed.example"] },
  ]);
});

Deno.test("every list holds well-formed, normalised domains", () => {
  const lists = { FREE_MAIL, DISPOSABLE_MAIL, PRIVACY_RELAYS, ...hosting, ...platforms, brandDomains };
  for (const [name, [...domains]] of Object.entries(lists)) {
    assert.ok(domains.length >= 10, name);
    assert.deepEqual(
      domains.filter((each) => !/^[a-z0-9-]+(\.[a-z0-9-]+)+$/.test(each) || !hasKnownTld(each)),
      [],
      name,
    );
  }
});

Deno.test("brands have domains and plain labels, and share no name or label", () => {
  assert.ok(BRANDS.length >= 280, `${BRANDS.length} brands`);
  for (const { name, domains, labels } of BRANDS) {
    assert.ok(domains.length > 0 && repeated(domains).length === 0, name);
    for (const label of labels) assert.match(label, /^[a-z0-9][a-z0-9-]{2,}$/);
  }
  assert.deepEqual(
    repeated(BRANDS.flatMap(({ name, aliases }) => [name, ...aliases]).map((each) => each.toLowerCase())),
    [],
  );
  assert.deepEqual(repeated(BRANDS.flatMap(({ labels }) => labels)), []);
});

Deno.test("no brand domain is one where anyone gets a mailbox, a page or a short link", () => {
  const { FREE_HOSTING, TUNNELS, OBJECT_STORAGE } = hosting;
  const open = [FREE_MAIL, DISPOSABLE_MAIL, PRIVACY_RELAYS, FREE_HOSTING, TUNNELS, OBJECT_STORAGE, SHORTENERS];
  assert.deepEqual(brandDomains.filter((domain) => open.some((list) => list.has(domain))), []);
});

Deno.test("a mailbox provider is of one kind", () => {
  assert.deepEqual(repeated([...FREE_MAIL, ...DISPOSABLE_MAIL, ...PRIVACY_RELAYS]), []);
});

Deno.test("confusables fold one non-ASCII character to lower-case ASCII", () => {
  for (const [character, ascii] of CONFUSABLES) assert.match(`${character} ${ascii}`, /^\P{ASCII} [a-z]+$/u);
  assert.equal([..."\u0420\u0430\u0443\u03c1\u0391\u04cf"].map((each) => CONFUSABLES.get(each)).join(""), "paypal");
});

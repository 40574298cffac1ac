import { EMPTY_POLICY, packPolicy } from "../../../../analysis/contract.ts";
import { anchor, COLLEAGUE, FIRM, from, PERSON, received, says } from "../support.ts";

function under(policy, message) {
  const block = { ...EMPTY_POLICY.block, ...policy.block };
  return { ...message, options: { policy: packPolicy({ ...EMPTY_POLICY, ...policy, block }) } };
}

const BLOCK = { block: { domains: ["keep-access.example"], emails: ["ivo@recipient.example"] } };
const VIPS = {
  domains: ["recipient.example"],
  vips: [
    { name: "Hélène Marchal", addresses: ["hm.private@gmail.com"] },
    { name: "Dr Jörg K. Müller", addresses: [] },
    { name: "Иван Вересов", addresses: [] },
  ],
};
const named = (name, rest) => under(VIPS, from(`${name} <office4410@gmail.com>`, rest));
const DRILL = { simulations: [{ name: "Drill", dkim_domains: ["sender.example"], ips: [], header: null }] };
const ALLOW = { allow: ["lanternfold.example"] };
const rule = (when) => ({ rules: [{ id: "r", label: "R", points: 5, when }] });

export const TEAM = {
  policy_blocked: {
    fires: {
      "a subdomain": [40, under(BLOCK, anchor("https://www.keep-access.example/a"))],
      "an address in the text": [40, under(BLOCK, { text: "Write to desk@keep-access.example" })],
    },
    spares: {
      "a longer name": under(BLOCK, anchor("https://upkeep-access.example/a")),
      "a recipient": under(BLOCK, {}),
    },
  },
  policy_vip_impersonation: {
    fires: {
      "the name itself": [25, named("Hélène Marchal")],
      "another order and case": [25, named('"MARCHAL, helene (CEO)"')],
      "look-alike letters": [25, named("H\u0435l\u0435ne Marcha1")],
      "letters spaced apart": [25, named("H e l e n e M a r c h a l")],
      "a name run together": [25, named("MarchalHelene")],
      "no title, initial or umlaut": [25, named("Joerg Mueller")],
      "another script": [25, named("ВЕРЕСОВ ИВАН")],
      "a mailbox with no name": [25, under(VIPS, from("helene.marchal77@gmail.com"))],
      "her own address, forged": [
        25,
        under(VIPS, {
          top: received("spf=fail smtp.mailfrom=gmail.com; dmarc=fail header.from=gmail.com"),
          headers: { From: "Hélène Marchal <hm.private@gmail.com>" },
        }),
      ],
      "her work address, which passed no check": [
        25,
        under(VIPS, {
          top: received("spf=pass smtp.mailfrom=wexmoor.example; dmarc=none header.from=recipient.example"),
          headers: { From: "Hélène Marchal <helene@recipient.example>" },
        }),
      ],
      "a platform's notice": [10, under(VIPS, from("Hélène Marchal <dse@docusign.net>"))],
      "a platform's request": [
        25,
        under(
          VIPS,
          from("Hélène Marchal <dse@docusign.net>", says("Please buy five gift cards and send me the codes.")),
        ),
      ],
    },
    spares: {
      "her own address": under(VIPS, from("Hélène Marchal <HM.private@gmail.com>")),
      "a colleague's address": under(VIPS, from(COLLEAGUE.replace("Oren Pike", "Hélène Marchal"))),
      "a first name in common": named("Hélène Marchand"),
      "her names far apart": named("Marchal Wines by Hélène Roux"),
      "a family name alone": named("Marchal"),
    },
  },
  policy_simulation: {
    fires: { "a passing signature": [0, under(DRILL, from(PERSON))] },
    spares: {
      "an envelope at that domain": under(DRILL, { top: received("spf=pass smtp.mailfrom=sender.example") }),
      "a failed signature": under(DRILL, { top: received("dkim=fail header.d=sender.example") }),
    },
  },
  policy_allowed: {
    fires: { "an authenticated sender": [0, under(ALLOW, from(FIRM))] },
    spares: {
      "a message with no results": under(ALLOW, { headers: { From: FIRM } }),
      "a second author": under(ALLOW, from(FIRM, { headers: { from: PERSON } })),
    },
  },
  policy_rule_failed: {
    fires: { "a division by zero": [0, under(rule("1 / size(links) == 1"), {})] },
    spares: { "a rule that does not hold": under(rule("size(links) > 3"), {}) },
  },
};

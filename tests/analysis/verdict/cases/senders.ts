import {
  ACCOUNT_ALERT,
  COLLEAGUE,
  ELSEWHERE,
  FIRM,
  FREE,
  from,
  listPost,
  PASS,
  PAY_NOW,
  PERSON,
  received,
  ROLE,
  says,
} from "../support.ts";

const LURE = says(ACCOUNT_ALERT, ELSEWHERE);
const NEW_BANK = "Our bank details have changed. Please send the next payment to the new account.";
const replyTo = (address, rest = {}) => ({ headers: { "Reply-To": address }, ...rest });

export const SENDERS = {
  from_brand_impersonation: {
    fires: {
      "a brand with a service word": [25, from("PayPal Support <a@wexmoor.example>")],
      "a French public service": [25, from("Assurance Maladie <a@wexmoor.example>", LURE)],
      "a digit for a letter": [25, from("Micr0soft Security <a@wexmoor.example>")],
      "an unlisted mailing domain": [10, from("Microsoft Store <a@microsoftshopmail.example>")],
    },
    spares: {
      "the brand itself": from("PayPal <service@paypal.com>"),
      "a surname": from("Chase Miller <chase@sender.example>"),
      "an ordinary word": from("Orange County Library <desk@library.example>"),
      "a shop of that name": from("Orange <hello@orange-bakery.example>"),
      "a partner": from("Microsoft Partner Wexmoor Ltd <a@wexmoor.example>"),
      "a mailbox provider's own mail": from("Orange <noreply@orange.fr>"),
      "a name holding the sender's own address and a word": from('"mara@sender.example Support" <mara@sender.example>'),
    },
  },
  from_lookalike_domain: {
    fires: {
      "a Cyrillic letter": [40, from("a@p\u0430ypal.example")],
      "rn for m": [25, from("a@rnicrosoft.example")],
      "the recipient's domain, misspelt": [10, from("a@recipeint.example")],
      "an added word and a lure": [25, from("a@netflix-billing.example", LURE)],
      "a Reply-To one letter off": [25, from(FIRM, replyTo("a@lanternfolb.example"))],
      "the firm in the signature": [25, from("Mara <a@lantemfold.example>", says(`${NEW_BANK}\nMara\nLanternfold`))],
    },
    spares: {
      "a real distinct domain": from("a@ymail.com"),
      "an ordinary word": from("a@cooking.example"),
      "the same name in another country": from("a@recipient.test"),
      "an umlaut spelt out": from("Wäscherei Kolb <a@waescherei-kolb.example>", says(NEW_BANK)),
      "an accented name": from("a@crêperie.example"),
    },
  },
  from_name_other_address: {
    fires: {
      "another domain": [25, from('"ceo@recipient.example" <x@wexmoor.example>')],
      "a list": [10, listPost("dkim=none", { From: '"mara@sender.example via Talk" <talk@lists.example>' })],
    },
    spares: {
      "a name holding the sender's own address and a word": from('"mara@sender.example Support" <mara@sender.example>'),
    },
  },
  from_name_recipient_org: {
    fires: {
      "a lure": [25, from("Recipient IT <a@wexmoor.example>", LURE)],
      "a vendor that links to itself": [
        5,
        from("Recipient Learning <a@wexmoor.example>", says(ACCOUNT_ALERT, "https://app.wexmoor.example/")),
      ],
      "a signature": [25, from(FREE, says(`Ivo,\n${NEW_BANK}\nMara Quill\nFinance Director, Recipient`))],
    },
    spares: {
      "a help-desk platform": from("Recipient IT <support@recipient.zendesk.com>"),
      "a colleague": from(COLLEAGUE),
    },
  },
  from_name_anonymous_role: {
    fires: {
      "a link to a third party": [10, from(ROLE, LURE)],
      "a page that anyone can publish": [25, from(ROLE, says(ACCOUNT_ALERT, "https://an-invented-name.pages.dev/"))],
    },
    spares: { "a help desk that links to itself": from(ROLE, says(ACCOUNT_ALERT, "https://wexmoor.example/a")) },
  },
  from_freemail_official: {
    fires: { "a director": [25, from("Mara Quill <director.office.4410@gmail.com>", says(PAY_NOW))] },
    spares: { "a sole trader": from(FREE, says(PAY_NOW)) },
  },
  from_name_unrelated: {
    fires: { "a bakery's mailbox": [25, from("Quillon Bank <orders@wexmoor.example>", LURE)] },
    spares: { "a person at a firm": from(PERSON, LURE), "no lure": from("Quillon Bank <orders@wexmoor.example>") },
  },
  from_domain_made_up: {
    fires: {
      "a lure word": [25, from("Quillon <a@quillon-verify.example>", says(PAY_NOW))],
      "a name plus a word, for one page": [
        25,
        from("Quillon <a@quillon-hosts.example>", says(ACCOUNT_ALERT, "https://quillon-hosts.example/a")),
      ],
      "a name plus a word": [5, from("Quillon <a@quillon-timber.example>", says(PAY_NOW))],
    },
    spares: {
      "no request": from("Quillon <a@quillon-verify.example>"),
      "a firm of two words": from(
        "Quillon Timber <a@quillon-timber.example>",
        says(ACCOUNT_ALERT, "https://my.quillon-timber.example/"),
      ),
    },
  },
  reply_to_freemail: {
    fires: {
      "an organisation": [10, from(FIRM, replyTo("desk.4410@gmail.com"))],
      "a lure": [25, from(FIRM, replyTo("desk.4410@gmail.com", says(NEW_BANK)))],
      "a list": [5, listPost("dkim=none", { "Reply-To": "desk.4410@gmail.com" })],
    },
    spares: {
      "a contact form": from("site@recipient.example", replyTo("desk.4410@gmail.com")),
      "a billing platform": from("Ashgrove <post@xero.com>", replyTo("desk.4410@gmail.com", says(PAY_NOW))),
    },
  },
  sender_disposable: {
    fires: { "a throwaway mailbox": [10, from("a4410@mailinator.com")] },
    spares: { "a privacy relay": from("a4410@privaterelay.appleid.com") },
  },
  reply_to_mismatch: {
    fires: { "another domain": [5, replyTo("a@other.example")] },
    spares: { "a subdomain": replyTo("a@help.sender.example"), "a help desk": replyTo("a@sender.zendesk.com") },
  },
  from_multiple: {
    fires: { "two headers": [25, { top: ["From: a@one.example"] }] },
    spares: { "identical copies": { top: ["From: mara@sender.example"] } },
  },
  from_malformed: {
    fires: { "no address": [10, { top: received(PASS), headers: { From: "Billing" } }] },
    spares: { "a draft": { headers: { From: null } } },
  },
  recipients_hidden: {
    fires: { "a lure": [5, from(PERSON, { headers: { To: "undisclosed-recipients:;" }, ...LURE })] },
    spares: { "an announcement": from(PERSON, { headers: { To: "undisclosed-recipients:;" } }) },
  },
  subject_personalised: {
    fires: { "a lure": [5, from(ROLE, { headers: { Subject: "For ivo@recipient.example" }, ...LURE })] },
    spares: {
      "a real notice": from(FIRM, { headers: { Subject: "For ivo@recipient.example" }, ...says(ACCOUNT_ALERT) }),
    },
  },
};

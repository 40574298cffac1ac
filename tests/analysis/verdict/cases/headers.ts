import { ACCOUNT_ALERT, ELSEWHERE, from, listPost, PASS, PAY_NOW, PERSON, received, ROLE, says } from "../support.ts";

const failed = (policy, domain = "sender.example") =>
  received(`spf=fail smtp.mailfrom=${domain}; dmarc=fail (p=${policy}) header.from=${domain}`);
const OWN = { From: "it@recipient.example" };
const SCRIPT = { "X-PHP-Originating-Script": "33:send.php" };
const microsoft = (report) => ({
  top: [
    `Authentication-Results: ${PASS}`,
    "Received: from out.relay.example (192.0.2.7) by AM1.mail.protection.outlook.com (10.1.1.1) with Microsoft SMTP Server; 6 Oct 2026 09:00:05 +0000",
    report,
  ],
});
const verified = (result) => ({
  top: received(PASS),
  options: {
    verified: Object.fromEntries(
      ["spf", "dkim", "dmarc", "arc"].map((check) => [check, { result, reason: "checked" }]),
    ),
  },
});

export const HEADERS = {
  own_domain_spoof: {
    fires: {
      "p=reject and a link": [40, {
        top: failed("reject", "recipient.example"),
        headers: OWN,
        ...says("Hi", ELSEWHERE),
      }],
      "one's own post back from a list": [10, listPost("dmarc=fail (p=reject) header.from=recipient.example", OWN)],
      "no proof, and diverted replies": [25, {
        top: received("none").slice(1),
        headers: { ...OWN, "Reply-To": "it@other.example" },
        ...says(PAY_NOW),
      }],
      "p=none": [25, { top: failed("none", "recipient.example"), headers: OWN }],
    },
    spares: {
      "no proof, and nothing that leads outside": { top: received("none").slice(1), headers: OWN, ...says(PAY_NOW) },
      "a shared free-mail domain": {
        top: failed("none", "gmail.com"),
        headers: { From: "a@gmail.com", To: "b@gmail.com" },
      },
    },
  },
  dmarc_fail_enforced: {
    fires: {
      "p=reject": [25, { top: failed("reject") }],
      "a pass in front of the mailbox": [10, {
        top: [...failed("reject"), "Authentication-Results-Original: a.example; spf=pass"],
      }],
      "a list post": [10, listPost("dmarc=fail (p=reject) header.from=sender.example")],
    },
    spares: {
      "p=none": { top: failed("none") },
    },
  },
  dmarc_fail: {
    fires: {
      "p=none": [10, { top: failed("none") }],
      "a list post": [5, listPost("dmarc=fail (p=none) header.from=sender.example")],
      "a brand's domain": [25, { top: failed("none", "dhl.com"), headers: { From: "a@dhl.com" } }],
    },
    spares: { "no record": { top: received("dmarc=none header.from=sender.example") } },
  },
  spf_fail: {
    fires: { "a failure": [10, { top: received("spf=fail smtp.mailfrom=sender.example") }] },
    spares: {
      "an aligned signature": { top: received("spf=fail smtp.mailfrom=a.example; dkim=pass header.d=sender.example") },
    },
  },
  dkim_fail: {
    fires: { "a failure": [5, { top: received("dkim=fail header.d=sender.example") }] },
    spares: {
      "one of two passing": { top: received("dkim=fail header.d=a.example; dkim=pass header.d=b.example") },
    },
  },
  sender_unauthenticated: {
    fires: { "no pass": [5, { top: received("spf=none smtp.mailfrom=sender.example; dkim=none") }] },
    spares: { "a bounce": { top: ["Return-Path: <>", ...received("spf=none; dkim=none")] }, "no results": {} },
  },
  verified_dmarc_conflict: {
    fires: { "a failure today": [5, verified("fail")] },
    spares: { "DNS trouble": verified("temperror") },
  },
  auth_results_conflict: {
    fires: {
      "a forged lower header": [25, {
        top: [...failed("none"), "Received: by a.example; 6 Oct 2026 09:00:01 +0000", received(PASS)[0]],
      }],
    },
    spares: {
      "an ARC copy": { top: [...failed("none"), `ARC-Authentication-Results: i=1; mx.recipient.example; ${PASS}`] },
    },
  },
  provider_phishing_verdict: {
    fires: { "Microsoft's category": [25, microsoft("X-Forefront-Antispam-Report: CAT:HPHISH;")] },
    spares: { "an untrusted copy": microsoft("X-Forefront-Antispam-Report-Untrusted: CAT:HPHISH;") },
  },
  provider_spam_verdict: {
    fires: { "Microsoft's verdict": [5, microsoft("X-Forefront-Antispam-Report: SFV:SPM;SCL:5;")] },
    spares: { "an allowed sender": microsoft("X-Forefront-Antispam-Report: SFV:SKA;SCL:-1;") },
  },
  mime_ambiguous: {
    fires: { "two types": [10, { headers: { "Content-Type": "text/html" } }] },
    spares: { "identical copies": { headers: { "Content-Type": "text/plain; charset=utf-8" } } },
  },
  date_anomaly: {
    fires: { "a date days ahead": [5, from(PERSON, { headers: { Date: "9 Oct 2026 09:00:00 +0000" } })] },
    spares: { "a time-zone slip": from(PERSON, { headers: { Date: "6 Oct 2026 17:00:00 +0000" } }) },
  },
  sender_script_host: {
    fires: { "a lure": [5, { headers: { From: ROLE, ...SCRIPT }, ...says(ACCOUNT_ALERT, ELSEWHERE) }] },
    spares: { "a contact form": { headers: SCRIPT } },
  },
  language_not_read: {
    fires: {
      "Greek": [0, {
        text:
          "Αγαπητοί γείτονες, η συνέλευση θα γίνει την επόμενη Πέμπτη το βράδυ στη μεγάλη αίθουσα της βιβλιοθήκης μας.",
      }],
    },
    spares: { "a few foreign words": { text: "Καλημέρα" } },
  },
  auth_not_available: { fires: { "no results": [0, {}] }, spares: { "recorded results": { top: received(PASS) } } },
  inline_forward: {
    fires: {
      "a forward": [0, {
        headers: { Subject: "TR: Colis" },
        text: "Vu ?\n\nDe : a@b.example\nEnvoyé : lundi\nÀ : ivo\nObjet : Colis\n\nBonjour",
      }],
    },
    spares: { "a subject alone": { headers: { Subject: "Fw: notes" } } },
  },
  mailing_list: {
    fires: { "a list": [0, listPost("dkim=none")] },
    spares: { "bulk mail": { headers: { "List-Unsubscribe": "<mailto:u@sender.example>" } } },
  },
  forwarded: {
    fires: { "SRS": [0, { top: ["Return-Path: <SRS0=ab=cd=sender.example=mara@alumni.example>"] }] },
    spares: { "direct mail": from(PERSON) },
  },
  phishing_simulation: {
    fires: { "a training header": [0, { headers: { "X-PHISHTEST": "yes" } }] },
    spares: { "a filter's header": { headers: { "X-Phishing-Score": "0" } } },
  },
  return_path_differs: {
    fires: { "a bulk sender": [0, { top: ["Return-Path: <b@mailer.example>"] }] },
    spares: { "a subdomain": { top: ["Return-Path: <b@bounce.sender.example>"] } },
  },
};

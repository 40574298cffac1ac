import {
  ACCOUNT_ALERT,
  COLLEAGUE,
  ELSEWHERE,
  FIRM,
  FREE,
  from,
  PAY_NOW,
  PERSON,
  ROLE,
  says,
  THREAD,
} from "../support.ts";

const OWN_SITE = "https://app.lanternfold.example/a";
const NEW_BANK = "Our bank details have changed. Please send the next payment to the new account.";
const CALL_BACK = "Your Norton subscription was renewed and $399 was charged. To cancel, call +1 (202) 555-0147.";
const BLACKMAIL = "I recorded you through your webcam. Send $900 in bitcoin or I will send the video to your contacts.";
const FORTUNE = "My late client left 6 million dollars and no heir. I propose that you stand as next of kin.";
const COMMAND = "To prove that you are human, press Win+R, paste the command and press Enter.";
const SCAN = "Scan the QR code below with your phone.";
const HASTE = "Act now: this is your final notice. Reply within 24 hours.";

/** The same words from a faceless sender and from a firm that links to itself. */
function bait(text) {
  return {
    fires: { "a faceless sender": [25, from(ROLE, says(text, ELSEWHERE))] },
    spares: { "a firm's own link": from(FIRM, says(text, OWN_SITE)) },
  };
}

export const WORDING = {
  lure_credentials: {
    fires: {
      "a faceless sender": [25, from(ROLE, says(ACCOUNT_ALERT, ELSEWHERE))],
      "an established sender that links to an unknown host": [25, from("a@dhl.com", says(ACCOUNT_ALERT, ELSEWHERE))],
      "a mailing": [
        10,
        from(ROLE, {
          headers: { "List-Unsubscribe": "<mailto:u@wexmoor.example>" },
          ...says(ACCOUNT_ALERT, ELSEWHERE),
        }),
      ],
      "wording that no pattern lists": [
        25,
        from(ROLE, says("The VPN retires on Friday, so enrol beforehand.", ELSEWHERE)),
      ],
      "a plain-text postmaster": [
        25,
        from("Postmaster <postmaster@wexmoor.example>", { text: `${ACCOUNT_ALERT} ${ELSEWHERE}` }),
      ],
      "a link worded as a footer": [
        25,
        from(ROLE, { html: `${ACCOUNT_ALERT} <a href="${ELSEWHERE}">Privacy settings</a>` }),
      ],
      "a foreign link behind the firm's own": [
        10,
        from(FIRM, {
          text: `${ACCOUNT_ALERT} ${OWN_SITE}1 ${OWN_SITE}2 ${OWN_SITE}3 ${ELSEWHERE}`,
        }),
      ],
      "a firm that links elsewhere": [25, from(FIRM, says(ACCOUNT_ALERT, ELSEWHERE))],
    },
    spares: {
      "an intranet address": from(PERSON, says(ACCOUNT_ALERT, "http://10.0.0.5/")),
      "a real reset": from(FIRM, says(ACCOUNT_ALERT, OWN_SITE)),
      "a real reset through a tracker": from(FIRM, says(ACCOUNT_ALERT, "https://u1.ct.sendgrid.net/ls/click?upn=x")),
    },
  },
  lure_shared_document: bait("Un fichier a été partagé avec vous."),
  lure_fee: bait("Votre colis est retenu. Réglez 2,40 € de frais de douane."),
  lure_official_notice: bait("Please read and acknowledge the salary review."),
  lure_reward: bait("Congratulations, you have won a prize. Claim it here."),
  lure_scan_code: {
    fires: { "a made-up domain": [25, from("a@quillon-secure.example", says(SCAN))] },
    spares: { "a ticket": from(FIRM, says(SCAN)) },
  },
  text_brand_impersonation: {
    fires: {
      "a brand in the text": [
        25,
        from("Care <a@wexmoor.example>", says("Your Netflix account is suspended.", "https://wexmoor.example/")),
      ],
    },
    spares: {
      "a firm that mentions a brand": from(FIRM, says("Your PayPal payment failed. Update your account.", OWN_SITE)),
      "two words that spell a brand": from(
        PERSON,
        says(`The minutes are ready for you. Sign in, ${ACCOUNT_ALERT}`, ELSEWHERE),
      ),
      "a word of another language": from(PERSON, says(`Nachricht über das Portal. ${ACCOUNT_ALERT}`, ELSEWHERE)),
    },
  },
  urgency_language: {
    fires: { "a threat beside a lure": [5, from(PERSON, says(`${ACCOUNT_ALERT}\n${HASTE}`, ELSEWHERE))] },
    spares: { "a sale": from(FIRM, says(HASTE)) },
  },
  lure_extortion: {
    fires: {
      "a threat": [25, from(PERSON, says(BLACKMAIL))],
      "a wallet": [40, from(FREE, says(`${BLACKMAIL} 0x${"ab12".repeat(10)}`))],
    },
    spares: { "an exchange's notice": from(FIRM, says(`You sent 0.1 bitcoin to 0x${"ab12".repeat(10)}.`)) },
  },
  lure_run_command: {
    fires: {
      "a faceless sender": [25, from(ROLE, says(COMMAND))],
      "a foreign link": [40, from(ROLE, says(COMMAND, ELSEWHERE))],
    },
    spares: {
      "a colleague": from(COLLEAGUE, says(COMMAND)),
      "a link to paste": from(FIRM, says("If the link fails, copy and paste it into your browser.")),
    },
  },
  lure_payment_change: {
    fires: {
      "a free mailbox": [25, from(FREE, says(NEW_BANK))],
      "a firm that asks to be called": [
        10,
        from(
          FIRM,
          says(`${NEW_BANK} Before you change anything, ring your usual contact on the number that you already hold.`),
        ),
      ],
      "gift cards": [25, from(FREE, says("Can you buy four gift cards for me and send me the codes?"))],
    },
    spares: {
      "an invoice with an IBAN": from(FIRM, says("Voici la facture. Règlement sur FR76 3000 6000 0112 3456 7890 189.")),
      "a shop": from(FIRM, says("Buy a gift card in our shop for the holidays.")),
    },
  },
  lure_payment_request: {
    fires: {
      "a free mailbox with a title": [25, from(FREE, says(`${PAY_NOW}\nMara, CEO`))],
      "a false thread": [10, from(PERSON, { headers: { Subject: "RE: invoice" }, ...says(PAY_NOW) })],
    },
    spares: { "a reminder": from(FIRM, says(PAY_NOW)) },
  },
  platform_abuse: {
    fires: { "a real invoice service": [25, from("service@paypal.com", says(CALL_BACK))] },
    spares: { "an ordinary invoice": from("service@paypal.com", says("Lanternfold sent you an invoice for $40.")) },
  },
  lure_callback: {
    fires: { "a free mailbox": [40, from(FREE, says(CALL_BACK))] },
    spares: {
      "a real receipt": from(FIRM, says(CALL_BACK.replace("Norton", "Lanternfold"))),
      "a customer": from(FREE, says("I paid $40 by PayPal for my order. My number is +1 (202) 555-0147.")),
    },
  },
  lure_advance_fee: {
    fires: { "a free mailbox": [25, from(FREE, says(FORTUNE))] },
    spares: { "a colleague": from(COLLEAGUE, says(FORTUNE)) },
  },
  lure_access_grant: {
    fires: {
      "a device code": [
        25,
        from(
          FIRM,
          says("Open the device login page and enter the code QW12ER34.", "https://microsoft.com/devicelogin"),
        ),
      ],
    },
    spares: { "a firm's own code": from(FIRM, says("To sign in on this device, enter the code 123456.", OWN_SITE)) },
  },
  lure_executive_pretext: {
    fires: { "a title": [25, from(FREE, says("Are you at your desk? I need a quick favour.\nMara, CEO"))] },
    spares: { "a colleague": from(COLLEAGUE, says("Are you at your desk? I need a quick favour.")) },
  },
  secrecy_language: {
    fires: { "a free mailbox": [25, from(FREE, says(`${NEW_BANK} Keep this between us.`))] },
    spares: {
      "a legal footer": from(FIRM, says(`${PAY_NOW}\nThis email is confidential and meant for its recipient.`)),
    },
  },
  fake_reply: {
    fires: {
      "no thread": [5, { headers: { Subject: "Re: notes" }, ...says(PAY_NOW) }],
      "a quoted colleague": [
        25,
        from(PERSON, {
          headers: { Subject: "Re: invoice" },
          text: `${PAY_NOW}\n\nFrom: Oren <oren@recipient.example>\nSent: Monday\nSubject: invoice\n\nApproved.`,
        }),
      ],
    },
    spares: {
      "a real reply": { headers: { Subject: "Re: notes", ...THREAD }, ...says(PAY_NOW) },
      "a ticket": { headers: { Subject: "Re: [Ticket 4410] notes" }, ...says(PAY_NOW) },
    },
  },
};

/** Messages whose verdict is beyond doubt. */
import { mail } from "../../support/mail.ts";

export const LURE_URL = "https://portal.elsewhere.example/login";
export const ALERT = "<p>Your password expires today. Confirm your account or it will be suspended.</p>";

export function lure({ url = LURE_URL, headers = {}, more = "", files = [] } = {}) {
  return {
    headers: { From: "PayPal <alert@paypa1.example>", ...headers },
    html: `${ALERT}<a href="${url}">www.paypal.com</a>${more}`,
    files,
  };
}

export function ransom(wallet) {
  return {
    headers: { From: "Nobody <nobody@gmail.com>" },
    text: "I hacked your computer and recorded you with your webcam. " +
      `Pay 900 dollars in bitcoin within 48 hours or I will send the video to all your contacts: ${wallet}`,
  };
}

export const NEW_ACCOUNT = {
  headers: { From: "PayPal <billing@paypa1.example>", "Reply-To": "desk@gmail.com" },
  text: "Our bank details have changed. Please pay the invoice into our new account: GB82 WEST 1234 5698 7654 32",
};

export const CALLBACK = {
  headers: { From: "PayPal Billing <billing@gmail.com>" },
  text: "Your account was charged $499.99 for the renewal. To cancel this charge, call us now on +1 202 555 0143.",
};

/** A colleague's mail with `message` attached. */
export function reportOf(message) {
  return {
    top: ["Received: from desk7.recipient.example ([8.8.4.4]) by mx.recipient.example; 7 Oct 2026 09:00:00 +0000"],
    headers: {
      From: "Ivo Tern <ivo@recipient.example>",
      To: "abuse@recipient.example",
      Subject: "Is this real?",
      "Message-ID": "<r1@desk7.recipient.example>",
    },
    text: "Ivo Tern\r\nhttps://social.example/ivo",
    files: [{ name: "lure.eml", type: "message/rfc822", content: mail(message) }],
  };
}

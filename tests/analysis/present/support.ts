/** Messages whose verdict is beyond doubt. */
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

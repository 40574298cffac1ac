export const PASS =
  "spf=pass smtp.mailfrom=sender.example; dkim=pass header.d=sender.example; dmarc=pass header.from=sender.example";

/** The lines that a receiver adds on top. */
export function received(results) {
  return [
    `Authentication-Results: mx.recipient.example; ${results}`,
    "Received: from out.relay.example (out.relay.example [192.0.2.7]) by mx.recipient.example with ESMTPS;" +
    " Tue, 06 Oct 2026 09:00:05 +0000",
  ];
}

export function anchor(href, text = "Open") {
  return {
    html: `<p>Here is the page that we talked about on Tuesday, with the notes: <a href="${href}">${text}</a></p>`,
  };
}

export function attached(name, content, type) {
  return { files: [{ name, content, type }] };
}

/** A message whose sender passes every check on its own domain, as most phishing does. */
export function from(mailbox, { headers = {}, top = [], ...rest } = {}) {
  const domain = /@([^>]+)>?$/.exec(mailbox)[1];
  const results = PASS.replaceAll("sender.example", domain);
  return {
    top: [`Return-Path: <bounce@${domain}>`, ...received(results), ...top],
    headers: { From: mailbox, ...headers },
    ...rest,
  };
}

export function says(text, href) {
  return { html: `<p>${text.replaceAll("\n", "</p><p>")}</p>${href ? `<p><a href="${href}">Continue</a></p>` : ""}` };
}

export const ELSEWHERE = "https://portal.elsewhere.example/a";
export const ACCOUNT_ALERT = "Your password expires today. Sign in to keep your account.";
export const PERSON = "Mara Quill <mara@sender.example>";
export const FIRM = "Lanternfold <hello@lanternfold.example>";
export const ROLE = "Mail Administrator <box@wexmoor.example>";
export const FREE = "Mara Quill <mara.quill.4410@gmail.com>";
export const COLLEAGUE = "Oren Pike <oren@recipient.example>";
export const THREAD = { "In-Reply-To": "<earlier@recipient.example>" };

/** A post that the receiver accepted from a list's own server. */
export function listPost(results, headers = {}) {
  return {
    top: ["Return-Path: <bounces@lists.example>", ...received(`spf=pass smtp.mailfrom=lists.example; ${results}`)],
    headers: { "List-Id": "<talk.lists.example>", ...headers },
  };
}

export const PAY_NOW = "Please wire the 12,400 today.";

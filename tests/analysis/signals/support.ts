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

/** Pieces of the syntaxes that are parsed, and values that code tends to trip on. */
const WORDS = String.raw`
  < > " ' ( ) [ ] { } @ . , ; : = % & # / \ \\ ? * - -- __proto__ constructor toString null -1 1e999 99999999999999999999
  =?utf-8?B? =?utf-16?Q?=D8=00?= =?x?Q? ?= =FF filename*=utf-8''%E2%80 filename*0*= charset=utf-7 charset=constructor
  boundary= xn-- xn--a [::1] [IPv6: 0x7f.1 192.0.2.1 .example @sender.example dkim=pass dmarc=fail header.d= +9999
  http:// https://a.example/?url= //a.example www. file:// mailto: data:text/html;base64, data:image/png;base64,
  javascript: %00 %25 %ff %ud800 aHR0cHM6Ly9h https://urldefense.com/v3/__ __; https://www.google.com/url?q= CVE-2026-
  <!-- --> <![endif]--> <![CDATA[ <style> </style> <script> <svg> <form> <table> </a> </p> &#x110000; &#xD800; &amp
  display:none font-size:0 color: url( @media /* !important
  obj endobj stream endstream << >> /Length /Filter /ObjStm /Kids /URI /Encrypt \u-1 \'ff \bin9 {\* \objdata
`.trim().split(/\s+/);

export const TOKENS: readonly string[] = [
  ...WORDS,
  ...[" ", "\t", "\0", "\r", "\n", "\r\n", "\r\n ", "\r\n\r\n", "=\r\n", " 1 0 R", " from ", " by "],
  ...["\u202e", "\u200b", "\ufeff", "\u0301", "\u2028", "İ", "ß", "а", "。", "😀", "\ufdfa"],
  ...['<a href="', '<base href="', "<!--[if mso]>", '<div style="', '<meta http-equiv=refresh content="0;url='],
  ...["From", "Reply-To", "Date", "Received", "Received-SPF", "DKIM-Signature", "ARC-Authentication-Results"]
    .map((name) => `\r\n${name}: `),
  ...["message/rfc822", "text/html", "multipart/digest; boundary=b-mixed"].map((type) =>
    `\r\nContent-Type: ${type}\r\n`
  ),
  ...["base64", "quoted-printable", "x-uuencode"].map((name) => `\r\nContent-Transfer-Encoding: ${name}\r\n`),
];

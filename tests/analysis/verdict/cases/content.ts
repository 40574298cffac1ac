import { ELSEWHERE, FIRM, from } from "../support.ts";

const subject = (text) => ({ headers: { Subject: text } });
const PICTURE = `<a href="${ELSEWHERE}"><img src="cid:a" width="600"></a>`;

export const CONTENT = {
  html_credential_form: {
    fires: { "a password field": [40, { html: `<form action="${ELSEWHERE}"><input type="password"></form>` }] },
    spares: {
      "a survey": { html: '<form><input type="radio" name="rating"></form>' },
      "escaped markup": { html: "&lt;input type=password&gt;" },
    },
  },
  html_active_content: {
    fires: { "a script": [10, { html: "<script>1</script>Hello" }] },
    spares: { "JSON-LD": { html: '<script type="application/ld+json">{}</script>Hello' } },
  },
  html_form: {
    fires: { "a foreign target": [10, { html: `<form action="${ELSEWHERE}"><input name=q></form>` }] },
    spares: { "the sender's own target": { html: '<form action="https://sender.example/"><input name=q></form>' } },
  },
  text_mixed_script: {
    fires: { "a Cyrillic letter": [10, subject("Meeting n\u043etes")], "a brand": [25, subject("P\u0430ypal")] },
    spares: { "a whole word": subject("Meeting Москва"), "a unit": subject("5 μmol of dye") },
  },
  text_invisible_chars: {
    fires: { "a salted subject": [10, subject("Mee\u200bting notes")] },
    spares: {
      "emoji": subject("Hello 👩\u200d💻"),
      "preheader padding": { html: `Hello${"\u200c\u00a0".repeat(80)}` },
    },
  },
  html_hidden_text: {
    fires: {
      "split words": [10, { html: 'Mee<span style="display:none">xx</span>ting no<i style="font-size:0">yy</i>tes' }],
    },
    spares: {
      "a preheader": { html: '<div style="display:none">This week: twelve new titles and a reading</div>Hello' },
    },
  },
  body_image_only: {
    fires: {
      "a linked picture": [10, { html: PICTURE }],
      "a shop's mailing": [
        5,
        from(FIRM, { headers: { "List-Unsubscribe": "<mailto:u@lanternfold.example>" }, html: PICTURE }),
      ],
    },
    spares: {
      "a photo": { html: '<img src="cid:a" width="600">' },
    },
  },
};

// @ts-check

const WEB_ADDRESS = /((?:https?:\/\/|www\.)[^\s<>"]{0,8191}[^\s<>".,;:!?)\]'])/i;

/** Plain text as a mail client shows it, with its addresses as links. @param {string} text */
export function plainToHtml(text) {
  const parts = text.split(WEB_ADDRESS).map((part) => part.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`));
  const body = parts.map((part, index) => index % 2 ? `<a href="${part}">${part}</a>` : part).join("");
  return `<div dir="auto" style="white-space: pre-wrap; overflow-wrap: anywhere">${body}</div>`;
}

/** Makes text from a message safe to paste: nothing in it stays clickable. Every function is idempotent. */
import { hasKnownTld } from "./tlds.ts";

// Joiners and variation selectors stay: emoji and Persian need them.
const UNSEEN = /[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060-\u2064\ufeff]/gu;
const WEB_SCHEME = /(?:http|ftp)(?=s?:)/gi;
const OTHER_SCHEME =
  /\b(javascript|vbscript|data|file|blob|mhtml|smb|mailto|search-ms|microsoft-edge|ms-[a-z-]{1,30}):(?=\S)/gi;
const UNKNOWN_SCHEME = /:(?=\/\/)(?<=[a-z\d]:)(?<!(?:hxxp|fxp)s?:)/gi;
const AT_SIGN = /@(?<=[^\s[]@)(?=[^\s\]])/g;
const DOTTED_WORD = /(?<![\w.\u00a1-\uffff-])(?=[\w\u00a1-\uffff-]*[.。．｡])[\w.\u00a1-\uffff-]+/g;
const INNER_DOT = /(?!^)[.。．｡](?=[\p{L}\p{N}_-])/gu;
const LAST_LABEL = /[.。．｡](xn--[a-z\d-]{1,59}|[\p{L}\p{M}]{2,24})[^.。．｡]{0,64}[.。．｡]{0,64}$/iu;
const IPV4 = /\d\.\d{1,3}\.\d{1,3}\.\d/;
const IPV6 = /(?<![\w:])(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}(?![\w:])/gi;
const MAY_NEED_DEFANGING = /[^ -~]|[:@]|\.\S/;
const URL_PARTS = /^([a-z][a-z\d+.-]{0,40}):(?:(\/\/)([^/?#]*))?/i;
const PLAIN_URL = /^http(s?):\/\/([a-z\d.-]+)(\/[!-~]*)$/;
const NESTED_LINK = /:\/\/|www\.|@|https?:/i;

/** A domain or an IP address: `a[.]example`, `192[.]0[.]2[.]1`, `2001[:]db8[:][:]1`. */
export function defangHost(host: string): string {
  if (/^[\w.-]*$/.test(host)) return host.replaceAll(".", "[.]");
  return reveal(host).replace(/\[[.:]\]|[.:。．｡]/g, (mark) => mark.length > 1 ? mark : mark === ":" ? "[:]" : "[.]");
}

/** `user[@]a[.]example`. */
export function defangEmail(address: string): string {
  const at = address.lastIndexOf("@");
  if (at < 0) return defangText(address);
  return bracketAtSigns(reveal(address.slice(0, at + 1)) + defangHost(address.slice(at + 1)));
}

/** `hxxps://a[.]example/x`. Other schemes lose their colon (`javascript[:]`); a URL inside the URL is defanged too. */
export function defangUrl(url: string): string {
  const plain = PLAIN_URL.exec(url);
  if (plain && !NESTED_LINK.test(plain[3])) return `hxxp${plain[1]}://${plain[2].replaceAll(".", "[.]")}${plain[3]}`;
  const parts = URL_PARTS.exec(url);
  if (!parts) return defangText(url);
  const [head, scheme, slashes, authority] = parts;
  const prefix = /^(?:h(?:tt|xx)|f[tx])ps?$/i.test(scheme) ? defangWebSchemes(`${scheme}:`) : `${scheme}[:]`;
  const rest = url.slice(head.length);
  if (!slashes) return prefix + defangText(rest);
  const host = authority.includes("[") ? defangBracketedAuthority(authority) : authority.replace(/[.。．｡]/g, "[.]");
  return `${prefix}//${bracketAtSigns(reveal(host))}${NESTED_LINK.test(rest) ? defangText(rest) : reveal(rest)}`;
}

/** Free text: URLs, hosts, addresses and IPs are defanged, and control characters shown as `<U+202E>`. */
export function defangText(text: string): string {
  if (!MAY_NEED_DEFANGING.test(text)) return text;
  const defanged = defangWebSchemes(reveal(text)).replace(AT_SIGN, "[@]").replace(DOTTED_WORD, defangWord);
  if (!defanged.includes(":")) return defanged;
  return defanged
    .replace(OTHER_SCHEME, "$1[:]")
    .replace(UNKNOWN_SCHEME, "[:]")
    .replace(IPV6, (run) => run.length > 2 && URL.canParse(`http://[${run}]`) ? defangHost(run) : run);
}

function defangBracketedAuthority(authority: string): string {
  const port = /:\d{1,5}$/.exec(authority)?.[0] ?? "";
  return defangHost(authority.slice(0, authority.length - port.length)) + port;
}

/** File names and version numbers keep their dots. */
function defangWord(word: string, offset: number, text: string): string {
  const isHost = text.endsWith("//", offset) || text.endsWith("\\\\", offset) || text.endsWith("[@]", offset) ||
    /^www\./i.test(word) || IPV4.test(word) || hasKnownTld(LAST_LABEL.exec(word.slice(-200))?.[1].toLowerCase() ?? "");
  return isHost ? word.replace(INNER_DOT, "[.]") : word;
}

function defangWebSchemes(text: string): string {
  return text.replace(WEB_SCHEME, (scheme) => scheme.length === 4 ? "hxxp" : "fxp");
}

function bracketAtSigns(text: string): string {
  return text.replace(/\[@\]|@/g, "[@]");
}

function reveal(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(
    UNSEEN,
    (char) => char === "\t" ? " " : `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

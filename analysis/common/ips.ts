import ipaddr from "ipaddr.js";

/** The longest IPv6 literal, with its tag, brackets and a zone. */
const MAX_IP_LENGTH = 80;

const STARTS_LIKE_IP = /^[\s[]*(?:ipv6:|\d{1,3}\.\d|[\da-f]{0,4}:)/i;
/** No special-purpose range starts with another number. */
const MAY_BE_SPECIAL = /^(?:0|10|100|127|169|172|192|198|203|2[2-5]\d)\./;
const ORDINARY_IPV6 = /^(?!2620)2[4-9a-c][\da-f]{2}:/;
const PRIVATE_IPV4 = /^(?:10|127|192\.168)\./;
const CANONICAL_IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const PLAIN_IPV6 = /^[1-9a-f][\da-f:]+$/i;
const IPV4 = /^\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}$/;

/** Examples and anonymised mail use the documentation ranges in place of public addresses. */
const DOCUMENTATION = ["192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:"];

/**
 * The canonical form of an address as headers write it (`[IPv6:…]`, `%zone`), or null. A mapped address becomes
 * IPv4. The short, octal and hexadecimal forms of URLs are not addresses here.
 */
export function normalizeIp(text: string): string | null {
  if (CANONICAL_IPV4.test(text)) return text;
  if (text.length > MAX_IP_LENGTH || !STARTS_LIKE_IP.test(text)) return null;
  const bare = text.trim().replace(/^\[?(?:ipv6:)?|(?:%\w+)?\]?$/gi, "");
  if (CANONICAL_IPV4.test(bare)) return bare;
  if (IPV4.test(bare)) {
    const octets = bare.split(".").map(Number);
    return octets.every((octet) => octet < 256) ? octets.join(".") : null;
  }
  // The library finds out by throwing, which is slow: rule out words and times of day first.
  if (!/^[\da-f:.]+$/i.test(bare) || !(bare.includes("::") || bare.split(":").length > 6)) return null;
  // The URL parser is far quicker, and agrees with the library but for embedded IPv4 addresses.
  const host = PLAIN_IPV6.test(bare) && URL.parse(`http://[${bare}]`)?.hostname;
  if (host) return host.slice(1, -1);
  return ipaddr.IPv6.isValid(bare) ? ipaddr.process(bare).toString() : null;
}

/** Whether a normalised address can be reached from the Internet. */
export function isPublicIp(ip: string): boolean {
  if (ORDINARY_IPV6.test(ip) || (IPV4.test(ip) && !MAY_BE_SPECIAL.test(ip))) return true;
  return !PRIVATE_IPV4.test(ip) && isInPublicRange(ip);
}

function isInPublicRange(ip: string): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const address = ipaddr.process(ip);
  const text = address.toString();
  if (DOCUMENTATION.some((prefix) => text.startsWith(prefix))) return true;
  const range = address.range();
  if (range === "6to4") return isPublicIp(address.toByteArray().slice(2, 6).join("."));
  // Only 2000::/3 is allocated to global unicast.
  return range === "unicast" && (address.kind() === "ipv4" || address.toByteArray()[0] >> 5 === 1);
}

import type { Catalogue, ErrorCode } from "../errors/codes.ts";
import type { Route } from "../route.ts";

/** What a code means on one route. The catalogue speaks of email wherever it speaks of a body. */
export function errorText(route: Route, code: ErrorCode, catalogue: Catalogue): string {
  const mediaTypes = Object.keys(route.bodies ?? {});
  const withoutMail: Route["errorTexts"] = mediaTypes.includes("message/rfc822") ? {} : {
    unsupported_media_type: `Content-Type must be ${mediaTypes.join(" or ")}.`,
    payload_too_large: "The body is too large. error.details.max_bytes gives the limit.",
    empty_body: "The body is empty.",
    server_busy: "The server cannot take this call now. Wait for the seconds given in Retry-After.",
  };
  return route.errorTexts?.[code] ?? withoutMail[code] ?? catalogue[code].en;
}

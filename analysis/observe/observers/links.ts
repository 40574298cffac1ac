/** Where the links lead. The lists decide whose a host is, and the sender only which link to offer. */
import { Buffer } from "node:buffer";
import { judgeName } from "../../attachments/mod.ts";
import { baseDomain, isAligned } from "../../common/mod.ts";
import { FILE_SHARING } from "../../policy/mod.ts";
import { bySender, type Evidence, type Observer, type Sighting, type Sightings } from "../observation.ts";
import { type Action, isFooter, type Owner } from "../scene/actions.ts";
import { brandsOwning } from "../scene/brands.ts";
import { hasAbusedSuffix, isListed, isShortener } from "../scene/hosts.ts";
import { BAIT_WORDS } from "../scene/name_words.ts";
import type { Scene } from "../scene/scene.ts";
import { linkSuspects } from "./suspects.ts";

const MAX_CHECKED_RECIPIENTS = 10;
/** Scripts are mostly read, not run, at the end of a link; `.com` is mostly a domain. */
const HARMLESS_IN_PATH = /^(?:com|js|img|inf|one|url|website|theme|ps1|vb|application)$/;
const DEVICE_PAGE = /\/(?:device(?:login|auth)?|link)\/?$/i;

type Describe = (action: Action, scene: Scene) => Evidence | false | null | undefined;

function sight(action: Action | null, scene: Scene, describe: Describe): Sighting | null {
  const evidence = action && describe(action, scene);
  return evidence ? { evidence, suspects: linkSuspects(action!, scene) } : null;
}

/** For a mark that makes any link suspect. */
export function anyLink(describe: Describe): Observer {
  return bySender((scene) => scene.actions.map((action) => sight(action, scene, describe)));
}

/** For a mark that honest links have too: it is seen on any link, and makes none a suspect. */
export function anyLinkInPassing(describe: Describe): Observer {
  return bySender((scene): Sightings => scene.actions.map((action) => describe(action, scene)));
}

export function lureLink(describe: Describe): Observer {
  return bySender((scene) => {
    const { links: [nearest = null], isSure } = scene.lureLinks, sighting = sight(nearest, scene, describe);
    return [isSure ? sighting : sighting?.evidence];
  });
}

function urlSighting({ href }: URL, evidence: string): Sighting {
  return { evidence, suspects: [{ type: "url", value: href }] };
}

/** Rank never covers a dangerous file, so one on an established site is blocked by its URL. */
function download(holds: (action: Action, scene: Scene) => boolean): Observer {
  return bySender((scene) =>
    scene.actions.filter((action) => isDownload(action) && holds(action, scene)).map((action) =>
      scene.hosts.isEstablished(action.host)
        ? urlSighting(action.landing, action.landing.href)
        : sight(action, scene, ({ landing }) => landing.href)
    )
  );
}

function leadsTo(owner: Owner): Observer {
  return lureLink((action) => action.owner === owner && `→ ${action.host}`);
}

function spellings(address: string): string[] {
  const bytes = Buffer.from(address);
  return [address, address.replace("@", "%40"), bytes.toString("base64url").slice(0, -1), bytes.toString("hex")]
    .map((text) => text.toLowerCase());
}

function isDownload({ landing: { pathname } }: Action): boolean {
  const extension = /\.([\w-]{2,17})$/.exec(pathname.slice(-18))?.[1];
  return !!extension && !HARMLESS_IN_PATH.test(extension) && judgeName(`file.${extension}`).dangerous;
}

function posesAsDocument({ landing, link }: Action): boolean {
  return judgeName(landing.pathname.slice(-100)).doubleExtension ||
    link.displayed_texts.some((text) => judgeName(text).kind === "document");
}

/** The hosts of the public redirectors on the way to an unknown site, then that site. */
function bounces({ chain, owner, host }: Action, { atLeast }: { atLeast: number }): string | false {
  const redirectors = chain.filter(({ kind }) => kind === "redirector").map((step) => step.host);
  return redirectors.length >= atLeast && (owner === "stranger" || owner === "open") &&
    [...redirectors, host].join(" → ");
}

export const LINKS = {
  lure_link_stranger: leadsTo("stranger"),
  lure_link_open: leadsTo("open"),
  lure_link_own: leadsTo("sender"),
  /** On the sender's bare domain. A firm's portal mostly stands beside its site, on a host of its own. */
  lure_link_bare: lureLink(({ owner, host }) => owner === "sender" && host === baseDomain(host) && `→ ${host}`),
  /** The nearest link may be a decoy, and this foreign one stands near the request too. */
  lure_link_second: bySender(({ lureLinks: { links } }) =>
    links.slice(1).map(({ owner, host }) => (owner === "stranger" || owner === "open") && `→ ${host}`)
  ),
  /** On a drive or transfer service, where anyone can put a file and honest people do. */
  link_shared_file: bySender(({ actions }) =>
    actions.map(({ host, landing }) => isListed(host, FILE_SHARING) && urlSighting(landing, `→ ${host}`))
  ),
  lure_link_tracked: leadsTo("tracker"),
  /** A stranger's host has a word such as `secure` beside another, or an abused suffix. */
  lure_link_baited: lureLink(({ owner, host }) => {
    const words = host.split(".").slice(0, -1).filter((label) => label.includes("-")).flatMap((label) =>
      label.split("-")
    );
    return owner === "stranger" && (words.some((word) => BAIT_WORDS.has(word)) || hasAbusedSuffix(host)) && `→ ${host}`;
  }),
  lure_link_hosted: lureLink(({ hosting, host }) => hosting && hosting !== "form" && host),
  lure_link_form: lureLink(({ hosting, host }) => hosting === "form" && host),
  lure_link_shortened: lureLink(({ host, landing }) => isShortener(host) && landing.href),
  lure_link_redirected: lureLink((action) => bounces(action, { atLeast: 1 })),
  lure_link_ip: lureLink(({ link, landing, owner }) =>
    link.flags.includes("ip") && owner === "stranger" && landing.href
  ),
  /** The recipient's address is in it, plain or encoded, to fill in a false sign-in page. */
  lure_link_personal: lureLink((action, { recipient }) => {
    if (isFooter(action)) return null;
    const { landing: { pathname, hash, search, href }, owner } = action;
    const text = (pathname + hash + search).toLowerCase();
    const addresses = recipient.addresses.filter(({ length }) => length > 6).slice(0, MAX_CHECKED_RECIPIENTS);
    return (owner === "stranger" || owner === "open") && addresses.flatMap(spellings).some((each) =>
      text.includes(each)
    ) && href;
  }),

  link_hosted: anyLinkInPassing(({ hosting, host }) => hosting && host),
  link_on_ipfs: anyLink(({ hosting, host }) => hosting === "ipfs" && host),
  link_shortened: anyLinkInPassing(({ host, landing }) => isShortener(host) && landing.href),
  link_redirected: anyLinkInPassing((action) => bounces(action, { atLeast: 1 })),
  link_redirected_twice: anyLink((action) => bounces(action, { atLeast: 2 })),
  link_abused_suffix: anyLinkInPassing(({ host, owner }) => owner !== "vouched" && hasAbusedSuffix(host) && host),
  link_download: download(({ host }, { sender }) => !isAligned(host, sender.domain)),
  link_own_download: download(({ host }, { sender }) => isAligned(host, sender.domain)),
  link_download_disguised: download(posesAsDocument),
  link_device_page: anyLinkInPassing(({ host, landing }) =>
    brandsOwning(host).length > 0 && DEVICE_PAGE.test(landing.pathname) && `→ ${host}`
  ),
  link_in_qr_code: anyLink(({ isInQrCode, owner, link, landing }) =>
    isInQrCode && (owner === "stranger" || owner === "open") && `${link.found_in} → ${landing.href}`
  ),
  link_in_qr_code_own: anyLink(({ isInQrCode, owner, link, landing }) =>
    isInQrCode && (owner === "sender" || owner === "tracker") && `${link.found_in} → ${landing.href}`
  ),
  /** The lure's link is the only one of a one-page PDF. */
  lure_link_is_pdf: lureLink(
    ({ link: { found_in: file }, host, landing, isInQrCode, owner }, { attachments, actions }) => {
      const isLeaflet = attachments.some(({ label, findings }) =>
        label === file && findings.some(({ kind }) => kind === "pdf_single_page")
      );
      const isAlone = isLeaflet && actions.every((other) => other.link.found_in !== file || other.host === host);
      return isAlone && !isInQrCode && owner !== "sender" && `${file} → ${landing.href}`;
    },
  ),
  lure_link_in_file: lureLink(({ link, owner, host }) =>
    owner === "stranger" && link.found_in !== null && `${link.found_in} → ${host}`
  ),
  lure_link_in_calendar: lureLink(({ link, host }, { attachments }) =>
    attachments.some(({ label, type }) => label === link.found_in && type === "calendar") &&
    `${link.found_in} → ${host}`
  ),
};

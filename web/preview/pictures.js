// @ts-check
/// <reference lib="dom" />
/** @import { Preview } from "../../analysis/contract.ts" */
import { t } from "../i18n.js";

/** One picture can be placed any number of times. */
const MAX_PLACED_CHARACTERS = 12_000_000;
const RASTER_DATA = /^data:image\/(?:png|jpe?g|gif|webp|bmp);base64,[a-z\d+/=]*$/i;
const PLACEHOLDER = "data:image/svg+xml," +
  encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="72" height="24"/>`);
const PLACEHOLDER_LOOK = "background: #8882; outline: 1px dashed #888; outline-offset: -1px;";

/**
 * Gives the data URL for an address, or null when the message does not carry that picture.
 * @param {Preview["pictures"]} pictures @returns {(address: string) => string | null}
 */
export function pictureFinder(pictures) {
  const byAddress = new Map(pictures.map(({ content_id, data_url }) => [`cid:${content_id.toLowerCase()}`, data_url]));
  let room = MAX_PLACED_CHARACTERS;
  return (written) => {
    const address = written.replace(/\s/g, "").replace(/%[0-7][\da-f]/gi, decodeURIComponent);
    const picture = byAddress.get(address.toLowerCase()) ?? address;
    return (room -= picture.length) >= 0 && RASTER_DATA.test(picture) ? picture : null;
  };
}

/**
 * Returns how many became placeholders.
 * @param {HTMLElement} root
 * @param {{ sources: Map<Element, string>, pictureAt: (address: string) => string | null }} options
 */
export function placePictures(root, { sources, pictureAt }) {
  let missing = 0;
  for (const image of root.querySelectorAll("img")) {
    const picture = pictureAt(sources.get(image) ?? "");
    image.src = picture ?? PLACEHOLDER;
    if (picture) continue;
    image.title = [t("Picture not loaded", "Image non chargée"), image.alt].filter(Boolean).join(" — ");
    image.style.cssText += PLACEHOLDER_LOOK;
    missing++;
  }
  return missing;
}

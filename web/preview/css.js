// @ts-check

const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|[ \t\n\r\f])?|([^]))/gi;
const URL_FUNCTION = /url\(([^)]*)\)?/gi;
/** The other ways to name a file, which take a bare string. */
const LOADERS = /@import|@font-face|(?:image-set|image|src)(?=\()/gi;

/**
 * A style sheet or attribute that names no file, but for the data URLs that `pictureAt` gives.
 * @param {string} css @param {(address: string) => string | null} pictureAt
 */
export function withoutRequests(css, pictureAt) {
  return css.replace(ESCAPE, spellOut)
    .replace(LOADERS, (name) => `${name}-removed`)
    .replace(URL_FUNCTION, (_, address) => {
      const picture = pictureAt(address.replace(/["']/g, ""));
      return picture ? `url(${picture})` : "none ";
    });
}

/**
 * Writes an escaped letter plainly, so that `u\72l(` is seen. Other escapes are closed, lest they join that letter.
 * @param {string} escape @param {string | undefined} hex @param {string} plain
 */
function spellOut(escape, hex, plain) {
  const character = hex ? String.fromCharCode(Math.min(parseInt(hex, 16), 0x80)) : plain;
  if (/[a-z-]/i.test(character)) return character;
  return hex ? `\\${hex} ` : escape;
}

/** The charsets that `TextDecoder` lacks, through libmime. It decodes encoded words with the same iconv-lite. */
import iconv from "iconv-lite";

export { decode as decodeRareCharset } from "libmime/lib/charset";

/** iconv-lite builds an error for each unknown label, and a header can hold 70,000: their stack traces take seconds. */
function refuseUnknownLabelsCheaply(): void {
  const { getCodec } = iconv, unknown = new Error("Unknown charset");
  // The first call loads the table of names.
  getCodec("utf8");
  iconv.getCodec = (label) => {
    if (!Object.hasOwn(iconv.encodings!, iconv._canonicalizeEncoding(label))) throw unknown;
    return getCodec(label);
  };
}

refuseUnknownLabelsCheaply();

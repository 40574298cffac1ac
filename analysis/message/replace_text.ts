const SLICE_LENGTH = 1024 * 1024;

/** `replaceAll` for a short literal that cannot overlap itself, in slices: it lists every match, and no deadline stops it. */
export function replaceText(text: string, from: string, to: string): string {
  if (text.length <= SLICE_LENGTH) return text.replaceAll(from, to);
  if (!text.includes(from)) return text;
  const slices = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + SLICE_LENGTH;
    const straddling = text.slice(end - from.length + 1, end + from.length - 1).indexOf(from);
    if (straddling >= 0) end += straddling + 1;
    // Unlike `replaceAll`, this gives a flat string, with no node kept for each match.
    slices.push(text.slice(start, end).split(from).join(to));
  }
  return slices.join("");
}

export function toLf(text: string): string {
  return replaceText(text, "\r\n", "\n");
}

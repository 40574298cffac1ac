/** Cyrillic, Greek, Armenian, Cherokee, Lisu and rare Latin letters, under the ASCII letters they pass for. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  a: "аАαΑɑᴀᎪꓮ",
  b: "ВьЬΒʙƅᏴꓐв",
  c: "сСϲϹᴄᏟꓚ",
  d: "ԁđĐðᴅɗᎠꓓ",
  e: "еЕΕεєҽᴇᎬꓰ",
  f: "Ϝƒꜰꓝϝ",
  g: "ɡɢԌցᏀꓖ",
  h: "һҺНнΗհħʜᎻꓧ",
  i: "іІιΙıɩɪӀᎥꓲ",
  j: "јЈϳͿȷᴊᎫꓙ",
  k: "кКκΚᴋᏦꓗ",
  l: "ӏłŁʟǀᏞꓡ",
  m: "мМΜᴍᎷꓟ",
  n: "Νηпոɴꓠռ",
  o: "оОοΟσօՕøØᴏꓳ",
  p: "рРρΡᴘᏢꓑ",
  q: "ԛԚզ",
  r: "гʀᎡꓣ",
  s: "ѕЅꜱՏᏚꓢ",
  t: "тТτΤᴛŧᎢꓔ",
  u: "υսՍᴜʋꓴ",
  v: "νѵѴᴠᏙꓦ",
  w: "ԝԜѡωɯᴡᎳꓪ",
  x: "хХχΧꓫ",
  y: "уУүҮγΥʏꓬ",
  z: "ΖᴢᏃꓜ",
  ae: "æÆӕӔ",
  oe: "œŒ",
  ss: "ßẞ",
};

/** From one character to the lower-case ASCII it passes for, where NFKC and accent stripping do not fold it. */
export const CONFUSABLES: ReadonlyMap<string, string> = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([ascii, characters]) => [...characters].map((each) => [each, ascii] as const)),
);

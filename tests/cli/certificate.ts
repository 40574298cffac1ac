import { Buffer } from "node:buffer";

/** One DER element (X.690 §8.1). */
function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Uint8Array[]) => der(0x30, ...parts);
const oid = (hex: string) => der(0x06, Buffer.from(hex, "hex"));

function pem(label: string, bytes: Buffer): string {
  return `-----BEGIN ${label}-----\n${bytes.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
}

/** A fresh self-signed Ed25519 certificate for 127.0.0.1 (RFC 5280 §4.1), so that no private key is in the tree. */
export async function selfSignedCertificate(): Promise<{ cert: string; key: string }> {
  const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]) as CryptoKeyPair;
  const algorithm = sequence(oid("2b6570"));
  const name = sequence(der(0x31, sequence(oid("550403"), der(0x0c, Buffer.from("emlscope test")))));
  const alternativeName = sequence(oid("551d11"), der(0x04, sequence(der(0x87, Buffer.from([127, 0, 0, 1])))));
  const body = sequence(
    der(0xa0, der(0x02, Buffer.from([2]))),
    der(0x02, Buffer.from([1])),
    algorithm,
    name,
    sequence(der(0x17, Buffer.from("200101000000Z")), der(0x18, Buffer.from("99991231235959Z"))),
    name,
    Buffer.from(await crypto.subtle.exportKey("spki", pair.publicKey)),
    der(0xa3, sequence(alternativeName)),
  );
  const signature = Buffer.from(await crypto.subtle.sign("Ed25519", pair.privateKey, new Uint8Array(body)));
  return {
    cert: pem("CERTIFICATE", sequence(body, algorithm, der(0x03, Buffer.from([0]), signature))),
    key: pem("PRIVATE KEY", Buffer.from(await crypto.subtle.exportKey("pkcs8", pair.privateKey))),
  };
}

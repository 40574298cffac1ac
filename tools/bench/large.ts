/** One large message, against the work that no implementation can avoid. */
import { createHash } from "node:crypto";
import { Connection } from "./http_client.ts";
import { median, type Suite } from "./measure.ts";
import { largeMessage } from "./messages.ts";
import { startSubject } from "./subject.ts";

const WARM_UPS = 5;
const ROUNDS = 21;

function timeDigests(files: Uint8Array[]): number {
  const started = performance.now();
  for (const file of files) {
    for (const algorithm of ["md5", "sha1", "sha256"]) createHash(algorithm).update(file).digest();
  }
  return performance.now() - started;
}

export const largeSuite: Suite = async function* () {
  const { message, content } = largeMessage(9_600_000);
  await using server = await startSubject();
  using connection = new Connection(server.port);
  const request = server.upload(message), answers = [], digests = [];
  const { body } = await connection.send(request);
  if (!body.includes(createHash("sha256").update(content).digest("hex"))) {
    throw new Error("The answer lacks the attachment's digest");
  }
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    answers.push(await connection.time(request));
    digests.push(timeDigests([message, content]));
  }
  const [answerMs, digestsMs] = [answers, digests].map((times) => median(times.slice(WARM_UPS)));
  yield { name: "9.6 MB message with one attachment", value: answerMs, unit: "ms" };
  yield { name: "Three digests of the file and of the attachment", value: digestsMs, unit: "ms" };
  yield { name: "The message against its digests", value: answerMs / digestsMs, unit: "×", atMost: 2 };
};

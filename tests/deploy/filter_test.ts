import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT_FOLDER } from "../../assets.ts";
import { startApp } from "../support/app.ts";
import { tempDatabase } from "../support/process.ts";
import { needing, runProgram } from "../support/programs.ts";

const HEAD = "From: Ann <ann@a.example>\nTo: bob@b.example\nSubject: Lunch\n at noon\n";
const BODY = "\nX-Emlscope-Level: quoted\n.\nCaf\u00e9\0, and no last line break";
const ADDED =
  /^X-Emlscope-Level: low\nX-Emlscope-Score: \d+\nX-Emlscope-Category: none\nX-Emlscope-Signals: \w+(,\n \w+)*\n/;

Deno.test(needing(["curl", "jq"], "the mail filter"), async (t) => {
  await using app = await startApp();
  await using scratch = await tempDatabase();
  const at = (name: string) => join(scratch.folder, name);
  await Deno.writeTextFile(at("sendmail"), `#!/bin/sh\nprintf '%s|' "$@" >"$0.args"\ncat >"$0.mail"\n`, {
    mode: 0o755,
  });
  async function filter(input: string, { key = app.token, env = {} } = {}) {
    await Deno.writeTextFile(at("key"), `${key}\n`);
    await Deno.writeTextFile(at("sendmail.mail"), "");
    const command = [join(ROOT_FOLDER, "deploy/postfix/emlscope-filter"), "-f", "", "--", "bob b@b.example"];
    const { code, output } = await runProgram(command, {
      input,
      env: { EMLSCOPE_URL: app.origin, EMLSCOPE_KEY_FILE: at("key"), SENDMAIL: at("sendmail"), no_proxy: "*", ...env },
    });
    return { code, output, mail: await Deno.readTextFile(at("sendmail.mail")) };
  }
  async function assertDeferred(options: Parameters<typeof filter>[1], cause: RegExp) {
    const { code, output, mail } = await filter(HEAD + BODY, options);
    assert.deepEqual([code, mail], [75, ""]);
    assert.match(output, cause);
  }

  for (const end of ["\n", "\r\n"]) {
    await t.step(`adds its headers, drops forged ones and keeps the rest, with ${JSON.stringify(end)}`, async () => {
      const forged = `x-EMLSCOPE-level : low\n\tfolded\n${HEAD}X-Emlscope-Score: 0\n${BODY}`;
      const { code, output, mail } = await filter(forged.replaceAll("\n", end));
      assert.equal(code, 0, output);
      assert.match(mail, ADDED);
      assert.equal(mail.replace(ADDED, ""), (HEAD + BODY).replaceAll("\n", end));
      assert.equal(await Deno.readTextFile(at("sendmail.args")), "-G|-i|-f||--|bob b@b.example|");
    });
  }

  await t.step("lets no first line continue its headers", async () => {
    assert.doesNotMatch((await filter(` smuggled\n${HEAD}${BODY}`)).mail, /smuggled/);
  });

  await t.step("marks a lure", async () => {
    const { mail } = await filter(await Deno.readTextFile(join(ROOT_FOLDER, "fixtures/example.eml")));
    assert.match(mail, /^X-Emlscope-Level: critical\n.*\n.*malware\nX-Emlscope-Signals: attachment_executable,\n /);
  });

  await t.step("passes on what cannot be analysed, and says so", async () => {
    const { mail } = await filter("%PDF-1.7\n");
    assert.equal(mail, "X-Emlscope-Level: unchecked\nX-Emlscope-Error: invalid_eml\n%PDF-1.7\n");
  });

  await t.step("defers when the key is spent or wrong, or the server or sendmail fails", async () => {
    const { token: key } = await app.createKey({ perMinute: 1 });
    await app.request("/v1/me", { key });
    await assertDeferred({ key }, /answered 429/);
    await assertDeferred({ key: "wrong" }, /answered 401/);
    await assertDeferred({ env: { SENDMAIL: "false" } }, /sendmail failed/);
    await using busy = await startApp({ pool: { analyze: () => ({ kind: "busy" }) } });
    await assertDeferred({ key: busy.token, env: { EMLSCOPE_URL: busy.origin } }, /answered 503/);
  });
});

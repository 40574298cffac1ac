/** A Dovecot of the test's own, on loopback, with everything in a temporary folder. */
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const DOVECOT = ["/usr", "/usr/local"].filter((top) => existsSync(`${top}/lib/dovecot/imap`))
  .map((top) => `${top}/sbin/dovecot`).find(existsSync);
export const USER = "abuse@corp.example", PASSWORD = 'hunter2 "é\\', TOKEN = "hunter2.token";

const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" }).trim();

function freePorts() {
  using plain = Deno.listen({ hostname: "127.0.0.1", port: 0 }), tls = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return { port: plain.addr.port, tlsPort: tls.addr.port };
}

/** Dovecot keeps no mail as root. */
function accounts() {
  const isRoot = Deno.uid() === 0, user = isRoot ? "dovecot" : run("id", "-un");
  return { user, group: run("id", "-gn", user), login: isRoot ? "dovenull" : user };
}

function configuration(folder, { port, tlsPort }) {
  const { user, group, login } = accounts();
  return `base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    protocols = imap
    listen = 127.0.0.1
    default_internal_user = ${user}
    default_internal_group = ${group}
    default_login_user = ${login}
    first_valid_uid = 1
    mail_location = maildir:${folder}/home/Maildir
    mail_fsync = never
    ssl_cert = <${folder}/cert.pem
    ssl_key = <${folder}/key.pem
    auth_mechanisms = plain oauthbearer xoauth2
    auth_failure_delay = 0
    passdb {\n driver = passwd-file\n mechanisms = plain\n args = ${folder}/passwords\n}
    passdb {\n driver = passwd-file\n mechanisms = oauthbearer xoauth2\n args = ${folder}/tokens\n}
    userdb {\n driver = static\n args = uid=${user} gid=${group} home=${folder}/home\n}
    service anvil {\n chroot =\n unix_listener anvil-auth-penalty {\n mode = 0\n}\n}
    service imap-login {
      chroot =
      inet_listener imap {\n port = ${port}\n}
      inet_listener imaps {\n port = ${tlsPort}\n}
    }\n`;
}

/** Writes `ca.pem`, and the certificate that it signs for 127.0.0.1. */
function certify(folder) {
  const request = (name, ...more) =>
    run("openssl", ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj".split(" "), name, ...more);
  request("/CN=Test CA", "-keyout", `${folder}/ca.key`, "-out", `${folder}/ca.pem`);
  request(
    "/CN=Test server",
    ...["-keyout", `${folder}/key.pem`, "-out", `${folder}/cert.pem`],
    ...["-CA", `${folder}/ca.pem`, "-CAkey", `${folder}/ca.key`],
    ...["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"],
  );
}

/** `messages` are `[path in the Maildir, text, time of arrival]`. */
export async function startDovecot(messages) {
  const folder = Deno.makeTempDirSync({ prefix: "dovecot-" }), maildir = join(folder, "home/Maildir");
  chmodSync(folder, 0o755);
  for (const [path, text, time] of messages) {
    for (const name of ["cur", "new", "tmp"]) mkdirSync(join(maildir, path, "../..", name), { recursive: true });
    writeFileSync(join(maildir, path), text);
    if (time) utimesSync(join(maildir, path), time, time);
  }
  run("chown", "-R", `${accounts().user}:`, join(folder, "home"));
  writeFileSync(join(folder, "passwords"), `${USER}:{PLAIN}${PASSWORD}\n`);
  writeFileSync(join(folder, "tokens"), `${USER}:{PLAIN}${TOKEN}\n`);
  certify(folder);
  // Another test may take a port between its choice and its use.
  for (let tries = 1;; tries++) {
    const ports = freePorts(), config = join(folder, "dovecot.conf"), log = join(folder, "log");
    writeFileSync(config, configuration(folder, ports));
    writeFileSync(log, "");
    const child = new Deno.Command(DOVECOT, { args: ["-F", "-c", config], stdin: "null", stdout: "null" }).spawn();
    let isRunning = true;
    const ended = child.status.then(() => isRunning = false);
    while (isRunning && !readFileSync(log, "utf8").includes("starting up")) await sleep(20);
    const stop = async () => {
      if (isRunning) child.kill();
      await ended;
      rmSync(folder, { recursive: true, maxRetries: 5 });
    };
    if (isRunning) return { ...ports, maildir, ca: join(folder, "ca.pem"), [Symbol.asyncDispose]: stop };
    if (tries < 3) continue;
    await stop();
    throw new Error("Dovecot did not start: see its errors above.");
  }
}

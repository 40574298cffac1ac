import { run } from "./cli/mod.ts";

// Exits outright, because a stuck worker or a hung database call would keep the process alive.
Deno.exit(await run(Deno.args, Deno.env.toObject()));

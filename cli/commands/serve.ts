import type { Command } from "commander";
import { withDatabase } from "../database.ts";
import type { Environment } from "../paths.ts";
import { readSettings } from "../settings.ts";

export function addServeCommand(program: Command, environment: Environment): void {
  program.command("serve")
    .description("serve the API (the default command)")
    .action(async () => {
      const settings = readSettings(environment);
      const { serve } = await import("../server.ts");
      await withDatabase(settings, (kv) => serve(kv, settings));
    });
}

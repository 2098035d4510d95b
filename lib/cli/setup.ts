import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { nextApp } from "../http/next-app";
import { DEFAULT_PORT, environment, parseSetupSettings } from "../server/settings";
import { USUAL_MODEL_SERVERS } from "../setup/local-models";
import { startSetup } from "../setup/server";
import { CHECKS } from "./doctor";
import { serveUntil } from "./serve";
import { untilStopped } from "./until-stopped";
import { parsePort } from "./usage";

export async function setup(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { port: { type: "string" } } });
  const wanted = parsePort(values.port ?? `${DEFAULT_PORT}`);
  // Next copies a clone's .env into the environment, where the old values would then override the new.
  const outer = { ...process.env };
  const { modelUrls } = parseSetupSettings(environment());
  const stopped = untilStopped();
  const { link, port, finished, close } = await startSetup({
    port: wanted,
    app: nextApp,
    envFile: resolve(".env"),
    outer,
    checks: CHECKS,
    modelServers: modelUrls?.map((url) => ({ name: new URL(url).host, url })) ?? USUAL_MODEL_SERVERS,
  });
  console.log(
    `To set PayPilot up, open this link in a browser on this machine. It works once.\n\n  ${link}\n`,
  );

  const saved = await Promise.race([finished.then(() => true), stopped.then(() => false)]);
  await close();
  if (!saved) return 0;
  console.log(
    `The settings are in ${resolve(".env")}. Next time, run "paypilot serve" or, in a clone, "npm start".\n`,
  );
  return serveUntil(stopped, { host: "127.0.0.1", port }, environment(".env", outer));
}

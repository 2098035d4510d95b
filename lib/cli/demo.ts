import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterpreter } from "../demo/interpreter";
import { seedSamplePolicy } from "../demo/sample-policy";
import { seedSampleSchedules } from "../demo/sample-schedules";
import { nextApp } from "../http/next-app";
import { startServer } from "../http/server";
import { type Environment, environment, parseSettings } from "../server/settings";
import { announce, parseAddress } from "./serve";
import { untilStopped } from "./until-stopped";

export async function demo(args: string[]): Promise<number> {
  const address = parseAddress(args);
  const env = environment();
  const stopped = untilStopped();
  const dataDir = mkdtempSync(join(tmpdir(), "paypilot-demo-"));
  process.once("exit", () => rmSync(dataDir, { recursive: true, force: true }));

  const settings = parseSettings(demoEnvironment(env, dataDir));
  const server = await startServer(settings, {
    ...address,
    app: nextApp,
    demo: true,
    fallbackModel: createInterpreter(),
    async prepare(shop) {
      if (!shop.policyFile) await seedSamplePolicy(shop);
      await seedSampleSchedules(shop);
    },
  });
  await announce(server, env, "thrown away when you stop the demo, with Ctrl-C");
  await stopped;
  await server.stop();
  return 0;
}

/** Whatever is set up for real use, the demo never sees PayPal's credentials or the real data. */
function demoEnvironment(env: Environment, dataDir: string): Environment {
  const harmless = Object.entries(env).filter(
    ([name]) => !/^(PAYPAL_|DATABASE_URL$|PAYPILOT_SECRET$)/.test(name),
  );
  return { ...Object.fromEntries(harmless), PAYPILOT_TRANSPORT: "mock", PAYPILOT_DATA_DIR: dataDir };
}

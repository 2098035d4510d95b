import { parseArgs } from "node:util";
import { cannotListen, DEFAULT_PORT } from "../server/settings";
import { createSimulator, sampleShop, serveSimulator } from "../simulator";
import { untilStopped } from "./until-stopped";
import { parsePort } from "./usage";

export async function simulator(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { port: { type: "string" } } });
  const port = parsePort(values.port ?? `${DEFAULT_PORT + 1}`);
  const stopped = untilStopped();
  const { url, close } = await serveSimulator(createSimulator({ state: sampleShop({ now: Date.now() }) }), {
    port,
  }).catch((error) => cannotListen(error, "127.0.0.1", port));
  console.log(`The PayPal simulator is running at ${url}

It holds a sample shop, in memory, and takes any credentials. To point PayPilot at it:

  PAYPAL_BASE_URL=${url}
  PAYPAL_CLIENT_ID=simulated
  PAYPAL_CLIENT_SECRET=simulated
`);
  await stopped;
  await close();
  return 0;
}

import { parseArgs } from "node:util";
import { nextApp } from "../http/next-app";
import { type RunningServer, startServer } from "../http/server";
import { currentPolicy } from "../policy/source";
import type { Runtime } from "../server/runtime";
import {
  ConfigurationError,
  DEFAULT_PORT,
  type Environment,
  environment,
  parseSettings,
  unknownVariables,
} from "../server/settings";
import { log } from "../system/log";
import { untilStopped } from "./until-stopped";
import { parsePort, UsageError } from "./usage";

type Address = { host: string; port: number };

export async function serve(args: string[]): Promise<number> {
  return serveUntil(untilStopped(), parseAddress(args), environment());
}

export async function serveUntil(
  stopped: Promise<void>,
  address: Address,
  env: Environment,
): Promise<number> {
  const server = await startServer(settingsOrAdvice(env), { ...address, app: nextApp });
  const { databaseUrl, dataDir } = server.runtime.settings;
  await announce(server, env, databaseUrl ? "PostgreSQL" : dataDir);
  await stopped;
  log.info("Stopping once the calls in flight have finished");
  await server.stop();
  log.info("Stopped");
  return 0;
}

function settingsOrAdvice(env: Environment) {
  try {
    return parseSettings(env);
  } catch (error) {
    if (error instanceof ConfigurationError)
      error.message +=
        '\nTo connect PayPal and a model in the browser, run "paypilot setup" or, in a clone, "npm run setup".';
    throw error;
  }
}

export function parseAddress(args: string[]): Address {
  const { values } = parseArgs({ args, options: { host: { type: "string" }, port: { type: "string" } } });
  const { host = "127.0.0.1", port = `${DEFAULT_PORT}` } = values;
  // To Node, no host means every one.
  if (!host.trim()) throw new UsageError("--host must not be empty.");
  return { host: host.replace(/^\[(.*)\]$/, "$1"), port: parsePort(port) };
}

/** Says what is running, on standard output. All that follows is the log, on standard error. */
export async function announce(
  { url, runtime }: RunningServer,
  env: Environment,
  data: string,
): Promise<void> {
  const { shop } = runtime;
  const policyFault = await currentPolicy(shop).then(
    () => [],
    (error) => [error.message],
  );
  const warnings = [
    ...unknownVariables(env).map((name) => `${name} is not a setting. Is it misspelt?`),
    ...policyFault,
  ];
  const facts = [
    ["PayPal", describePayPal(runtime)],
    ["Model", describeModel(runtime)],
    ["Access", await describeAccess(runtime)],
    ["Data", data],
    ...(shop.policyFile ? [["Policy", shop.policyFile]] : []),
    ...(shop.url === url ? [] : [["Links", shop.url]]),
    ...warnings.map((warning) => ["Warning", warning]),
  ];
  const lines = facts.map(([label, fact]) => `  ${`${label}:`.padEnd(9)}${fact}`);
  console.log(`PayPilot is running at ${url}\n\n${lines.join("\n")}\n`);
}

function describePayPal({ settings: { paypal } }: Runtime): string {
  if (!paypal) return "the simulator, with a sample shop. No real money moves.";
  if (paypal.baseUrl) return `a stand-in at ${paypal.baseUrl}, treated as ${paypal.mode}`;
  return paypal.mode === "live" ? "LIVE. Real money moves." : "the sandbox";
}

function describeModel({ model, settings }: Runtime): string {
  if (settings.model) return `${settings.model.id} at ${new URL(settings.model.baseUrl).host}`;
  const what = model ? "the built-in command interpreter, which is not an AI model" : "none, so chat is off";
  return `${what}. To connect one, run "paypilot setup" or set ${settings.modelMissing.join(" and ")}.`;
}

async function describeAccess({ keyring, shop, exposed, settings }: Runtime): Promise<string> {
  if (settings.publicDemo) return `a private shop for each of up to ${settings.publicDemo.maxShops} visitors`;
  if (!(await keyring.isKeyless()))
    return 'by key. "paypilot sign-in" prints a link that signs the owner in.';
  if (shop.mode === "simulator")
    return `no key, for anyone ${exposed ? "who can reach this port" : "on this machine"}`;
  return 'closed until there is a key. Run "paypilot sign-in", or set PAYPILOT_API_KEY.';
}

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { SyncStatus } from "../../lib/books/types";
import { packageRoot } from "../../lib/system/package-root";
import type { PayPalOptions } from "../processes/paypal";
import { ask, OWNER_KEY } from "./http";

export type Server = {
  url: string;
  usage(): Promise<{ cpuMs: number; residentMb: number; peakMb: number }>;
  stop(): Promise<void>;
};

export const AGENT_KEY = "benchmark-agent-key-0000000000000000";
/** Days there do not line up with the books' UTC days, which is the slower case. */
export const TIME_ZONE = "America/Los_Angeles";

const NEXT = join(packageRoot, "node_modules/next/dist/bin/next");
const inBench = (path: string) => join(packageRoot, "bench", path);
const running = new Set<ChildProcess>();

const scratch = mkdtempSync(join(tmpdir(), "paypilot-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newDataDir = () => mkdtempSync(join(scratch, "data-"));

/** Runs a Node program until it prints its address. It sees none of this shell's settings, nor a .env. */
async function start(args: string[], env: NodeJS.Dict<string> = {}): Promise<Server> {
  const { NEXT_DIST_DIR, PATH, SystemRoot } = process.env;
  const child = spawn(
    process.execPath,
    [`--import=${pathToFileURL(inBench("processes/gauge.js"))}`, ...args],
    {
      cwd: scratch,
      env: { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1", NEXT_DIST_DIR, PATH, SystemRoot, ...env },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    },
  );
  running.add(child);
  child.stderr?.on("data", (line) => /"level":"info"/.test(line) || process.stderr.write(line));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on("data", (printed) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(printed) ?? [];
      if (address) resolve(address);
    });
    child.once("exit", () => reject(new Error(`${args.join(" ")} did not start.`)));
  });
  return {
    url,
    async usage() {
      child.send("usage");
      return (await once(child, "message"))[0];
    },
    stop: () => stop(child),
  };
}

async function stop(child: ChildProcess): Promise<void> {
  running.delete(child);
  if (child.kill()) await once(child, "exit");
}

export async function stopAll(): Promise<void> {
  for (const child of [...running].reverse()) await stop(child);
}

const startScript = (name: string, ...args: string[]) =>
  start([`--import=${import.meta.resolve("tsx")}`, inBench(`processes/${name}.ts`), ...args]);

export const startPayPal = (options: PayPalOptions) => startScript("paypal", JSON.stringify(options));

export const startModel = () => startScript("model");

export type Neighbours = { paypal: Server; model?: Server; dataDir?: string; checkout?: string };

/** `paypilot serve`, as built, on SQLite. It takes the stand-ins for the real things. */
export function startPayPilot({
  paypal,
  model,
  dataDir = newDataDir(),
  checkout = packageRoot,
}: Neighbours): Promise<Server> {
  return start([join(checkout, "bin/paypilot.js"), "serve", "--port", "0"], {
    PAYPAL_BASE_URL: paypal.url,
    PAYPAL_CLIENT_ID: "simulated",
    PAYPAL_CLIENT_SECRET: "simulated-secret",
    PAYPILOT_MODEL_BASE_URL: model?.url,
    PAYPILOT_MODEL_ID: model && "stand-in",
    PAYPILOT_API_KEY: AGENT_KEY,
    PAYPILOT_APPROVER_KEY: OWNER_KEY,
    PAYPILOT_DATA_DIR: dataDir,
    PAYPILOT_TIME_ZONE: TIME_ZONE,
    PAYPILOT_ACTION_TTL_SECONDS: "3600",
  });
}

export function startDemo(settings: NodeJS.Dict<string>): Promise<Server> {
  return start([join(packageRoot, "bin/paypilot.js"), "demo", "--port", "0"], settings);
}

export async function untilSynced({ url }: Server): Promise<SyncStatus> {
  for (;;) {
    const status = await ask<SyncStatus>(`${url}/api/books`);
    if (status.state === "current") return status;
    if (status.state === "failing") throw new Error(`The sync failed: ${JSON.stringify(status.parts)}`);
    await sleep(200);
  }
}

/** An app of one empty route, built and served as Next does by itself. */
export function startEmptyApp(): Promise<Server> {
  const app = inBench("empty-app");
  if (!existsSync(join(app, ".next/BUILD_ID"))) {
    const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
    execFileSync(process.execPath, [NEXT, "build", "--webpack", app], {
      env,
      stdio: ["ignore", "ignore", 2],
    });
  }
  return start([NEXT, "start", app, "--hostname", "127.0.0.1", "--port", "0"]);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { build, installIfMissing, root } from "./steps.js";

installIfMissing();
const { findChromium, NO_CHROMIUM } = await import("./chromium.js");
const CHROMIUM_PATH = findChromium();
// Said now as well, so that it can be installed while the other tests run.
if (!CHROMIUM_PATH) console.error(`${NO_CHROMIUM}\n`);
await build();

const env = { ...process.env, ...(process.argv.includes("--full") && { TEST_SIZE: "full" }) };

async function run(args, output) {
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: output ? "pipe" : "inherit" });
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => output.push(text));
  const [code] = await once(child, "close");
  return code === 0;
}

// Each suite spends much of its time waiting, so they run side by side. The browser's report comes last.
const report = [];
const vitest = run(["node_modules/vitest/vitest.mjs", "run"]);
if (!CHROMIUM_PATH) await vitest;
const browser = findChromium() && run(["node_modules/@playwright/test/cli.js", "test"], report);
const passed = await Promise.all([vitest, browser]);
process.stdout.write(browser ? Buffer.concat(report) : `${NO_CHROMIUM}\n`);
process.exitCode = passed.every(Boolean) ? 0 : 1;

// Installs PayPilot as a user would, in an empty folder, and has its demo answer a chat and serve a page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { root } from "./steps.js";

const folder = mkdtempSync(join(tmpdir(), "paypilot-package-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true }));

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PAYP|NEXT_DIST_DIR|npm_config_local_prefix)/.test(name)),
);

function npm(cwd, ...args) {
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, env, stdio: "inherit" });
}

const SOURCES = {
  pack() {
    npm(root, "pack", "--loglevel=warn", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL(root)}`,
};

async function addressOf(demo) {
  for await (const line of createInterface(demo.stdout)) {
    const [, url] = /running at (\S+)/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error("The demo did not start.");
}

async function tryOut(url) {
  const body = JSON.stringify({ message: "Refund the last payment from John" });
  const turn = await (await fetch(`${url}/api/chat`, { method: "POST", body })).json();
  assert.equal(turn.pending_actions?.[0]?.tool, "refund_payment", JSON.stringify(turn));
  const page = await (await fetch(url)).text();
  const assets = new Set(page.match(/\/_next\/static\/[^"\\]+/g));
  assert.ok(assets.size > 0, "The page names no script.");
  for (const asset of assets) assert.equal((await fetch(url + asset)).status, 200, asset);
  return turn.pending_actions[0].summary;
}

const [from = "pack"] = process.argv.slice(2);
assert.ok(Object.hasOwn(SOURCES, from), 'Say "pack" or "git".');
const source = SOURCES[from]();
writeFileSync(join(folder, "package.json"), "{}");
npm(folder, "install", "--no-audit", "--no-fund", source);

const command = join(folder, "node_modules", ".bin", "paypilot");
const demo = spawn(command, ["demo", "--port", "0"], {
  cwd: folder,
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
const ended = once(demo, "exit");
try {
  console.log(
    `Installed from ${from}, the demo answers with a card: ${await tryOut(await addressOf(demo))}.`,
  );
} finally {
  demo.kill();
  await ended;
}

// What the npm scripts do before their real job. It uses Node alone, since nothing may be installed yet.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");

const WEB_BUILD = process.env.NEXT_DIST_DIR ?? ".next";
const WEB_STAMP = join(root, WEB_BUILD, "sources.sha256");
const WEB_SOURCES = ["app", "components", "lib", "public", "next.config.ts", "package-lock.json"];

/** Runs a Node program in the project's folder, and ends this process if it fails. */
export function node(args, env = {}, stdout = "inherit") {
  const options = { cwd: root, stdio: ["inherit", stdout, "inherit"], env: { ...process.env, ...env } };
  const { status } = spawnSync(process.execPath, args, options);
  if (status !== 0) process.exit(status ?? 1);
}

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

function isInstalled() {
  const { dependencies, devDependencies } = readJson("package.json");
  return Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const manifest = ["node_modules", name, "package.json"];
    return existsSync(join(root, ...manifest)) && readJson(...manifest).version === version;
  });
}

/** `toRun` is false when the packages are needed only to build, which spares compiling SQLite. */
export function installIfMissing({ toRun = true } = {}) {
  if (!isInstalled()) {
    console.error("Installing packages…");
    npm("install", "--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
  }
  if (toRun && !sqliteLoads()) {
    console.error("Setting up SQLite. If it has to be compiled, that takes about two minutes…");
    npm("rebuild", "better-sqlite3");
  }
}

function sqliteLoads() {
  const probe = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["-e", probe], { cwd: root }).status === 0;
}

function npm(...args) {
  const cli = process.env.npm_execpath;
  if (!cli) throw new Error('Run this through npm, as in "npm run build".');
  // With Node's headers at hand, compiling needs no download.
  const prefix = join(dirname(process.execPath), "..");
  const headers = existsSync(join(prefix, "include", "node", "node.h")) && { npm_config_nodedir: prefix };
  // Under "npm install -g" from git, this install must still go into the clone.
  node([cli, ...args, "--prefix", root], {
    ...headers,
    npm_config_global: "false",
    npm_config_dry_run: "false",
  });
}

async function buildCommand() {
  const esbuild = await import("esbuild");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: ["lib/cli/main.ts"],
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
  });
}

/** Builds the command, which takes a moment, and the web app if its sources have changed. */
export async function build() {
  await buildCommand();
  const sources = hashOf(WEB_SOURCES);
  if (existsSync(WEB_STAMP) && readFileSync(WEB_STAMP, "utf8") === sources) return;
  console.error("Building the web app. This takes about a minute…");
  // What Turbopack builds depends on links that "npm pack" leaves out.
  const env = { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
  node(["node_modules/next/dist/bin/next", "build", "--webpack"], env, process.stderr);
  writeFileSync(WEB_STAMP, sources);
}

function hashOf(paths) {
  const hash = createHash("sha256");
  const add = (path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(path).update(readFileSync(join(root, path)));
    if (stats?.isDirectory()) for (const name of readdirSync(join(root, path)).sort()) add(join(path, name));
  };
  for (const path of paths) add(path);
  return hash.digest("hex");
}

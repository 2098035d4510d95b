import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { apiAt } from "./server";
import { scratchFolder } from "./store";

// These run what "npm run build" last built. "npm test" builds first.

export const BIN = resolve("bin/paypilot.js");

/** The environment without any setting of ours, so that a developer's own credentials are never used. */
export function cleanEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(PAYP|DATABASE_URL)/.test(name)),
  );
}

export function launch(args, { env = {}, cwd = scratchFolder() } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop());
  return { child, output, ended, stop };
}

/** Runs the command to its end, in an empty folder unless given a `cwd`. */
export function paypilot(args, options) {
  return launch(args, options).ended;
}

/** Starts `serve`, `demo` or `simulator` on a free port, for as long as the test lasts. */
export async function startPayPilot(args, options) {
  const { child, output, ended, stop } = launch([...args, "--port", "0"], options);
  const url = await new Promise((found, failed) => {
    child.stdout.on("data", () => {
      const [, address] = /running at (\S+)\n/.exec(output.stdout) ?? [];
      if (address) found(address);
    });
    ended.then(({ stderr }) => failed(new Error(`PayPilot did not start: ${stderr}`)));
  });
  return { url, api: apiAt(url), pid: child.pid, output, stop };
}

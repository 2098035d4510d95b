#!/usr/bin/env node
import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

// Whatever the shell says, an installed PayPilot runs what was built.
process.env.NODE_ENV = "production";
process.env.NEXT_TELEMETRY_DISABLED = "1";

// With memory to spare, V8 lets garbage grow to several times what is in use before it collects.
setFlagsFromString("--heap-growing-percent=40");

const main = new URL("../dist/main.js", import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error('PayPilot has not been built. Run "npm run build".');
  process.exitCode = 1;
}

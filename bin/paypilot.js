#!/usr/bin/env node
import { existsSync } from "node:fs";

// Whatever the shell says, an installed PayPilot runs what was built.
process.env.NODE_ENV = "production";
process.env.NEXT_TELEMETRY_DISABLED = "1";

const main = new URL("../dist/main.js", import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error('PayPilot has not been built. Run "npm run build".');
  process.exitCode = 1;
}

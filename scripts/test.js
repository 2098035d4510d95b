import { build, installIfMissing, node } from "./steps.js";

installIfMissing();
const { findChromium, NO_CHROMIUM } = await import("./chromium.js");
const browser = findChromium();
// Said now as well, so that it can be installed while the other tests run.
if (!browser) console.error(`${NO_CHROMIUM}\n`);

await build();
node(["node_modules/vitest/vitest.mjs", "run"]);

const CHROMIUM_PATH = browser ?? findChromium();
if (!CHROMIUM_PATH) {
  console.error(NO_CHROMIUM);
  process.exit(1);
}
node(["node_modules/@playwright/test/cli.js", "test"], { CHROMIUM_PATH });

import { build, installIfMissing } from "./steps.js";

installIfMissing();
await build();
process.argv.splice(2, 0, "setup");
await import("../bin/paypilot.js");

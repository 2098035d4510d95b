import { build, installIfMissing } from "./steps.js";

installIfMissing();
await build();
process.argv.splice(2, 0, "demo");
await import("../bin/paypilot.js");

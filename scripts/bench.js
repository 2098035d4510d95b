import { build, installIfMissing, node } from "./steps.js";

installIfMissing();
await build();
node(["--import=tsx", "bench/main.ts", ...process.argv.slice(2)]);

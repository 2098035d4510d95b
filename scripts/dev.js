// The demo, run from its sources. Pages reload as they are edited; a change in lib/ needs a restart.
import { register } from "tsx/esm/api";

process.env.NODE_ENV = "development";
process.env.NEXT_TELEMETRY_DISABLED = "1";
process.argv.splice(2, 0, "demo");
register();
await import("../lib/cli/main.ts");

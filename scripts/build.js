import { build, installIfMissing } from "./steps.js";

installIfMissing({ toRun: false });
await build();

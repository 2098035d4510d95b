import { installIfMissing } from "./steps.js";

installIfMissing();

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER =
  process.env.PAYPAL_RECORDINGS_DIR ??
  fileURLToPath(new URL("../../../shared/paypal-recordings", import.meta.url));

export const hasRecordings = existsSync(FOLDER);

export const NO_RECORDINGS =
  "Skipping the checks against replies recorded from PayPal's sandbox. To run them, set PAYPAL_RECORDINGS_DIR to their folder.";

/** Every recorded reply: `{ file, from, recorded, method, path, status, body }`. */
export function recordedReplies() {
  const files = hasRecordings ? readdirSync(FOLDER).filter((name) => name.endsWith(".json")) : [];
  return files.flatMap((file) =>
    JSON.parse(readFileSync(join(FOLDER, file), "utf8")).replies.map((reply) => ({ file, ...reply })),
  );
}

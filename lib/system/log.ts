import { format } from "node:util";

type Level = "info" | "warn" | "error";
type Fields = Record<string, unknown>;

const HIDDEN = "[hidden]";
// Hiding a very short value would hide common words, and so give it away.
const SHORTEST_SECRET = 6;
const CREDENTIALS = /\bpp_[\w-]{20,}|(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}|(?<=:\/\/)[^\s/"]+(?=@)/g;

const secrets = new Set<string>();

/** From now on these values appear in no log line, whichever error carries them. */
export function hideFromLogs(...values: (string | undefined)[]): void {
  for (const value of values) if (value && value.length >= SHORTEST_SECRET) secrets.add(value);
}

/** One JSON object a line, on standard error. Give ids and codes, never bodies or headers. */
export const log = {
  info: (message: string, fields?: Fields) => write("info", message, fields),
  warn: (message: string, fields?: Fields) => write("warn", message, fields),
  error: (message: string, fields?: Fields) => write("error", message, fields),
};

/** What libraries print, uncaught errors included, becomes lines of the log, and loses its secrets too. */
export function logTheConsole(): void {
  console.warn = (...parts) => log.warn(format(...parts));
  console.error = (...parts) => log.error(format(...parts));
}

function write(level: Level, message: string, fields?: Fields): void {
  const line = JSON.stringify({ time: new Date().toISOString(), level, message, ...fields }, printable);
  process.stderr.write(`${line}\n`);
}

function printable(_name: string, value: unknown): unknown {
  if (typeof value === "string") return redact(value);
  if (!(value instanceof Error)) return value;
  const code = "code" in value ? value.code : undefined;
  // An expected failure is told by its code and words; only a fault needs its stack.
  return code ? { code, message: value.message } : { message: value.message, stack: value.stack };
}

function redact(text: string): string {
  let safe = text;
  for (const secret of secrets) safe = safe.replaceAll(secret, HIDDEN);
  return safe.replace(CREDENTIALS, HIDDEN);
}

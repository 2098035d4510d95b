import { readFileSync } from "node:fs";

type EnvFile = { values: Record<string, string>; faults: string[] };

const OURS = /PAYPILOT_|PAYPAL_|DATABASE_URL/i;
const ASSIGNMENT = /^(?:export\s+|set\s+|\$env:)?([A-Za-z_]\w*)\s*=(.*)$/;
// Curly quotes are what a word processor makes of straight ones.
const QUOTED = /^(?:"(.*?)"|'(.*?)'|“(.*?)”|‘(.*?)’)\s*(?:#.*)?$/;

/**
 * Reads a .env file, which need not exist. Node's own parser passes over what it cannot read, and a
 * setting that is silently dropped can leave the wrong key able to confirm, so here that is a fault.
 */
export function readEnvFile(path: string): EnvFile {
  try {
    return parse(decode(readFileSync(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A folder of that name is usually a Python environment.
    const absent = code === "ENOENT" || code === "EISDIR";
    return { values: {}, faults: absent ? [] : [`.env cannot be read: ${message}`] };
  }
}

/** PowerShell and Notepad write UTF-16, or UTF-8 behind a byte-order mark. */
function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  return new TextDecoder(bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8").decode(bytes);
}

function parse(text: string): EnvFile {
  const file: EnvFile = { values: {}, faults: [] };
  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const line = raw.replace(/[\u200b\u2060\ufeff]/g, "").trim();
    // Other programs may keep lines here, in forms of their own.
    if (line.startsWith("#") || !OURS.test(line.split("=")[0] ?? "")) continue;
    // The line may hold a secret, so a fault never quotes it.
    const where = `.env line ${index + 1}`;
    const [, name, rest] = ASSIGNMENT.exec(line) ?? [];
    const value = rest === undefined ? undefined : unquote(rest);
    if (name === undefined) file.faults.push(`${where} is not of the form NAME=value.`);
    else if (value === undefined) file.faults.push(`${where}: the quote around ${name} is not closed.`);
    else file.values[name.toUpperCase()] = value;
  }
  return file;
}

function unquote(text: string): string | undefined {
  if (!/^\s*["'“‘]/.test(text)) return text.replace(/\s#.*/, "").trim();
  return QUOTED.exec(text.trim())
    ?.slice(1)
    .find((inside) => inside !== undefined);
}

import { readFileSync } from "node:fs";
import { decodeText } from "../system/decode-text";

type EnvFile = { values: Record<string, string>; faults: string[] };

const LINE_END = /\r\n|\r|\n/;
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
    const { text, fault } = decodeText(readFileSync(path));
    return fault ? { values: {}, faults: [`.env ${fault}`] } : parse(text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A folder of that name is usually a Python environment.
    const absent = code === "ENOENT" || code === "EISDIR";
    return { values: {}, faults: absent ? [] : [`.env cannot be read: ${message}`] };
  }
}

function parse(text: string): EnvFile {
  const file: EnvFile = { values: {}, faults: [] };
  const setOnLine = new Map<string, number>();
  for (const [index, raw] of text.split(LINE_END).entries()) {
    const line = readLine(raw);
    if (!line) continue;
    // The line may hold a secret, so a fault never quotes it.
    const where = `.env line ${index + 1}`;
    const { name, value } = line;
    if (name === undefined) file.faults.push(`${where} is not of the form NAME=value.`);
    else if (value === undefined) file.faults.push(`${where}: the quote around ${name} is not closed.`);
    else if (value.trim() === "" || value === file.values[name]) continue;
    else if (setOnLine.has(name)) {
      file.faults.push(`${where}: ${name} has another value on line ${setOnLine.get(name)}. Keep one.`);
    } else {
      file.values[name] = value;
      setOnLine.set(name, index + 1);
    }
  }
  return file;
}

/** Undefined for a comment, and for the lines that other programs keep here, in forms of their own. */
function readLine(raw: string): { name?: string; value?: string } | undefined {
  const line = raw.replace(/[\u200b\u2060\ufeff]/g, "").trim();
  if (line.startsWith("#") || !OURS.test(line.split("=")[0] ?? "")) return undefined;
  const [, name, rest = ""] = ASSIGNMENT.exec(line) ?? [];
  return { name: name?.toUpperCase(), value: unquote(rest) };
}

function unquote(text: string): string | undefined {
  if (!/^\s*["'“‘]/.test(text)) return text.replace(/\s#.*/, "").trim();
  return QUOTED.exec(text.trim())
    ?.slice(1)
    .find((inside) => inside !== undefined);
}

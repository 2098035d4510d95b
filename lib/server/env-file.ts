import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../shared/problem";
import { decodeText } from "../system/decode-text";
import { packageRoot } from "../system/package-root";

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

/**
 * Sets variables in a .env file that `readEnvFile` finds no fault in, and unsets those given as undefined.
 * Every other line is kept. A new file starts as the example. Only its owner can read the result.
 */
export function updateEnvFile(path: string, changes: Record<string, string | undefined>): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}`;
  try {
    const { text } = decodeText(readFileSync(exists ? target : join(packageRoot, ".env.example")));
    const lines = Object.entries(changes).reduce(withVariable, text.trimEnd().split(LINE_END));
    const end = LINE_END.exec(text)?.[0] ?? "\n";
    writeFileSync(draft, lines.join(end) + end, { mode: 0o600, flush: true });
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    fail("file_unusable", `${path} cannot be written: ${(error as Error).message}.`);
  }
}

function withVariable(lines: string[], [name, value]: [string, string | undefined]): string[] {
  const sets = (line: string) => readLine(line)?.name === name;
  if (value === undefined) return lines.filter((line) => !sets(line) || !readLine(line)?.value);
  if (lines.some((line) => sets(line) && readLine(line)?.value === value)) return lines;
  const assignment = [value, `'${value}'`, `"${value}"`]
    .filter((written) => written !== value || /^[\w@%+=:,./-]+$/.test(value))
    .map((written) => `${name}=${written}`)
    .find((line) => readLine(line)?.value === value);
  if (!assignment) throw new Error(`the quotes in ${name} cannot be kept`);
  const at = lines.findIndex(sets);
  // Where it is not set, it goes under the example's line for it, or else at the end.
  if (at < 0)
    return lines.toSpliced(
      lines.findIndex((line) => line.startsWith(`# ${name}=`)) + 1 || lines.length,
      0,
      assignment,
    );
  const prefix = /^\s*(export\s+|set\s+|\$env:)?/.exec(lines[at] ?? "")?.[0] ?? "";
  return lines.with(at, prefix + assignment).filter((line, index) => index === at || !sets(line));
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

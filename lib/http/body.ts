import type { z } from "zod";
import { fail } from "../shared/problem";
import { plainIssue } from "../system/plain-issue";

const MAX_JSON_BYTES = 1_000_000;
// Our deepest request, a policy with a catalog, has five levels.
const MAX_DEPTH = 32;
const FAULTS_SHOWN = 5;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export async function readBytes(request: Request, most = MAX_JSON_BYTES): Promise<Buffer<ArrayBuffer>> {
  if (Number(request.headers.get("content-length")) > most) tooLarge(most);
  const chunks: Uint8Array[] = [];
  const reader = request.body?.getReader();
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => fail("invalid_json", "The body was cut short."));
    if (done) break;
    size += value.length;
    if (size > most) {
      // Cancelling would reset the connection, and the sender would never see why.
      reader.releaseLock();
      request.body?.pipeTo(new WritableStream()).catch(() => {});
      tooLarge(most);
    }
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

function tooLarge(most: number): never {
  fail("body_too_large", `The request's body is over the limit of ${Math.round(most / 1e6)} MB.`);
}

/** No body at all reads as `{}`. */
export async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBytes(request);
  let json: unknown;
  try {
    json = bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    fail("invalid_json", "The request's body is not valid JSON in UTF-8.");
  }
  checkContents(json);
  return json;
}

/** Refuses what could exhaust the stack further in, and the one character that PostgreSQL cannot store. */
export function checkContents(value: unknown, depth = 1): void {
  if (typeof value === "string" && value.includes("\0")) {
    fail("invalid_request", "The request holds a NUL character.");
  }
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) fail("nested_too_deep", `The JSON is nested more than ${MAX_DEPTH} levels deep.`);
  for (const inner of Object.values(value)) checkContents(inner, depth + 1);
}

export function validate<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input, { error: plainIssue });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, FAULTS_SHOWN).map(({ path, message }) => {
    const said = message.slice(0, 200);
    if (/^[a-z]/.test(said)) return `${path.length > 0 ? `"${path.join(".")}"` : "It"} ${said}`;
    return [path.join("."), said].filter(Boolean).join(": ");
  });
  fail("invalid_request", `The request is not valid. ${faults.join("; ")}.`);
}

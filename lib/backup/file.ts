import { createHash, createHmac } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { checkpointsSchema } from "../audit/checkpoint";
import { fail } from "../shared/problem";

// A backup is one line of JSON and then a gzipped SQLite database, whichever database it came from. That
// database knows which migrations it has had, so a later release opens it as it would any older one.

/** Rises only when the file's layout changes. Every earlier format must still be read. */
const FORMAT = 1;

const LONGEST_HEADER_BYTES = 1_000_000;

const contents = z.object({
  release: z.string(),
  taken_at: z.iso.datetime(),
  checkpoints: checkpointsSchema,
  /** Only one that PayPilot made itself, which would otherwise be lost with the data folder. */
  secret: z.string().optional(),
});

const header = contents.extend({ sha256: z.string(), seal: z.string() });

export type Header = z.infer<typeof header>;

export async function pack(image: string, file: string, about: z.infer<typeof contents>, secret: string) {
  const sealed = { ...about, sha256: await sha256Of(image) };
  const line = JSON.stringify({ paypilot_backup: FORMAT, ...sealed, seal: sealOf(sealed, secret) });
  await writeFile(file, `${line}\n`, { mode: 0o600 });
  await pipeline(createReadStream(image), createGzip(), createWriteStream(file, { flags: "a", flush: true }));
}

/** Writes the backup's database to `image`, and fails unless every byte is as it was packed. */
export async function unpack(file: string, image: string): Promise<Header> {
  const line = await firstLine(file);
  const found = parseHeader(file, line.toString());
  await pipeline(
    createReadStream(file, { start: line.length + 1 }),
    createGunzip(),
    createWriteStream(image, { mode: 0o600 }),
  ).catch((error) => (error.code?.startsWith("Z_") ? damaged(file) : Promise.reject(error)));
  if ((await sha256Of(image)) !== found.sha256) damaged(file);
  return found;
}

export function isSealedBy(found: Header, secret: string): boolean {
  return found.seal === sealOf(found, secret);
}

function sealOf({ taken_at, checkpoints, sha256 }: Omit<Header, "seal">, secret: string): string {
  const sealed = JSON.stringify(["backup", taken_at, checkpoints, sha256]);
  return createHmac("sha256", secret).update(sealed).digest("hex");
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

async function firstLine(file: string): Promise<Buffer> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(LONGEST_HEADER_BYTES)).finally(() => handle.close());
  return buffer.subarray(0, buffer.indexOf("\n"));
}

function parseHeader(file: string, line: string): Header {
  const [, format] = /^\{"paypilot_backup":(\d+),/.exec(line) ?? [];
  if (!format) fail("not_a_backup", `${file} is not a PayPilot backup.`);
  if (Number(format) > FORMAT) {
    fail("database_too_new", `${file} was written by a newer PayPilot. Upgrade PayPilot to restore it.`);
  }
  try {
    return header.parse(JSON.parse(line));
  } catch {
    damaged(file);
  }
}

function damaged(file: string): never {
  fail("backup_damaged", `${file} is damaged or cut short.`);
}

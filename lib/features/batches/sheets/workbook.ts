import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { inflateRaw } from "node:zlib";
import { z } from "zod";
import type { Cell, Hints } from "@/lib/shared/batches";
import { fail } from "@/lib/shared/problem";
import { packageRoot } from "@/lib/system/package-root";

// 5,000 rows of 50 columns unpack to about 12 MB.
const MAX_UNPACKED_BYTES = 32 * 1024 * 1024;
const MAX_PARTS = 1000;
const HEAP_MB = 96;
const DEADLINE_MS = 30_000;

export const ZIP_ENTRY = Buffer.from("PK\x03\x04", "latin1");

// A spreadsheet keeps 15 digits. The rest is the noise of binary fractions, as in 0.30000000000000004.
const cell = z.union([
  z.string(),
  z.number().transform((n) => Number(n.toPrecision(15))),
  z.boolean().transform(String),
]);
const workbook = z.array(z.object({ name: z.string(), grid: z.array(z.array(cell)) }));

type Workbook = { sheets: { name: string; grid: Cell[][] }[]; hints: Hints };

let lastRead: Promise<unknown> = Promise.resolve();

/** One at a time, so that the memory cap holds however many are uploaded at once. */
export function readWorkbook(bytes: Buffer): Promise<Workbook> {
  const read = lastRead.then(async () => {
    const hints = hintsIn(await unpackWithinLimit(bytes));
    return { sheets: workbook.parse(JSON.parse(await inOwnProcess(bytes))), hints };
  });
  lastRead = read.catch(() => {});
  return read;
}

function tooLarge(): never {
  fail("body_too_large", "This workbook unpacks to more than PayPilot reads. Save only the list, as CSV.");
}

/** A zip file can lie about its sizes, so each part is really unpacked. Returns the workbook's styles. */
async function unpackWithinLimit(bytes: Buffer): Promise<string> {
  let [left, parts, styles] = [MAX_UNPACKED_BYTES, 0, ""];
  for (let at = 0; at >= 0 && at + 30 < bytes.length; at = bytes.indexOf(ZIP_ENTRY, at + 4)) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const packed = bytes.subarray(nameEnd + bytes.readUInt16LE(at + 28));
    const [method, declared] = [bytes.readUInt16LE(at + 8), bytes.readUInt32LE(at + 22)];
    if (left <= 0 || ++parts > MAX_PARTS) tooLarge();
    const part =
      method === 8
        ? await promisify(inflateRaw)(packed, { maxOutputLength: left }).catch((error) =>
            error.code === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : damaged(),
          )
        : packed.subarray(0, declared);
    left -= Math.max(part.length, statedSize(bytes, declared, nameEnd));
    if (left < 0) tooLarge();
    if (bytes.toString("latin1", at + 30, nameEnd).endsWith("styles.xml")) styles = part.toString();
  }
  return styles;
}

/** The reader sets this much aside. A 64-bit size is in the extra field, after the name. */
function statedSize(bytes: Buffer, declared: number, nameEnd: number): number {
  const wide = declared === 0xffffffff && nameEnd + 12 <= bytes.length && bytes.readUInt16LE(nameEnd) === 1;
  return wide ? Number(bytes.readBigUInt64LE(nameEnd + 4)) : declared;
}

function damaged(): never {
  fail("file_unusable", "This is not an .xlsx workbook, or it is damaged. Save it again, as .xlsx or CSV.");
}

async function inOwnProcess(bytes: Buffer): Promise<string> {
  const args = [`--max-old-space-size=${HEAP_MB}`, join(packageRoot, "bin", "read-xlsx.js")];
  const limits = {
    timeout: DEADLINE_MS,
    maxBuffer: MAX_UNPACKED_BYTES,
    env: { NODE_ENV: "production" as const },
  };
  const running = promisify(execFile)(process.execPath, args, limits);
  running.child.stdin?.on("error", () => {}).end(bytes);
  try {
    return (await running).stdout;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw error;
    return Number(code) === 1 ? damaged() : tooLarge();
  }
}

/** A cell that shows €80 or 8% holds 80 or 0.08. The sign is only in a format, and the reader drops those. */
function hintsIn(styles: string): Hints {
  const applied = styles.slice(styles.indexOf("<cellXfs"), styles.indexOf("</cellXfs>"));
  const used = new Set([...applied.matchAll(/numFmtId="(\d+)"/g)].map(([, id]) => id));
  const codes = [...styles.matchAll(/<numFmt [^<>]*>/g)]
    .filter(([tag]) => used.has(/numFmtId="(\d+)"/.exec(tag)?.[1]))
    .map(([tag]) => /formatCode="([^"]{0,255})"/.exec(tag)?.[1] ?? "");
  const signs = codes.flatMap((code) => {
    const [, tagged, quoted, bare] = /\[\$([^\]-]+)|&quot;([^&]+)&quot;|(?<!\[)(\p{Sc})/u.exec(code) ?? [];
    return (tagged ?? quoted ?? bare)?.trim() || [];
  });
  // Formats 9 and 10 are the built-in percentages.
  const percent = used.has("9") || used.has("10") || codes.some((code) => code.includes("%"));
  return { ...(percent && { percentFormat: true }), currencySigns: [...new Set(signs)].slice(0, 20) };
}

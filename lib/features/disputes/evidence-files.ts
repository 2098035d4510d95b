import { createHash } from "node:crypto";
import { and, eq, getTableColumns, lte, or } from "drizzle-orm";
import { evidenceFiles } from "@/db/schema";
import { fail } from "@/lib/shared/problem";
import { DAY_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";

/** A plan holds all this, so its seal covers the file's very bytes. */
export type EvidenceFile = { id: string; name: string; type: string; size: number; sha256: string };

export const FILE_GONE = "The file on this card is no longer kept as it was. Upload it again.";

// They are in the database, and so in every backup.
const ROOM_BYTES = 100_000_000;

/** By how a file begins, since its name proves nothing. */
const KINDS = [
  { begins: "\xff\xd8\xff", ending: "jpg", type: "image/jpeg" },
  { begins: "\x89PNG\r\n\x1a\n", ending: "png", type: "image/png" },
  { begins: "GIF87a", ending: "gif", type: "image/gif" },
  { begins: "GIF89a", ending: "gif", type: "image/gif" },
  { begins: "%PDF-", ending: "pdf", type: "application/pdf" },
];

const { account: _account, deleteAt: _deleteAt, base64: _base64, ...ABOUT } = getTableColumns(evidenceFiles);

const sha256Of = (data: Buffer | string) => createHash("sha256").update(data).digest("hex");
const ours = ({ account }: Shop) => eq(evidenceFiles.account, account);

/** The same file again is the same file, so that sending it twice is a repeat. */
export async function saveEvidence(shop: Shop, given: string, bytes: Buffer): Promise<EvidenceFile> {
  const kind = KINDS.find(({ begins }) => bytes.toString("latin1", 0, begins.length) === begins);
  if (!kind) {
    const what = bytes.length === 0 ? "is empty" : "is none of these inside, whatever its name says";
    fail("file_unusable", `PayPal takes a JPG, GIF, PNG or PDF. This file ${what}.`);
  }
  const [name, sha256] = [`${plainStem(given)}.${kind.ending}`, sha256Of(bytes)];
  const id = `evidence_${sha256Of(sha256 + name).slice(0, 24)}`;
  const file = { id, name, type: kind.type, size: bytes.length, sha256 };
  const kept = { base64: bytes.toString("base64"), deleteAt: shop.now() + DAY_MS + shop.actionTtlMs };
  // The request's own bytes are counted already.
  shop.takeRoom?.(kept.base64.length - bytes.length);
  await shop.store.tx(async (q) => {
    const others = (await q.select(ABOUT).from(evidenceFiles).where(ours(shop))).filter(
      (each) => each.id !== id,
    );
    if (others.reduce((sum, { size }) => sum + size, file.size) > ROOM_BYTES)
      fail(
        "body_too_large",
        "PayPilot keeps 100 MB of evidence, each file for a day, and is full. Try again tomorrow.",
      );
    await q
      .insert(evidenceFiles)
      .values({ account: shop.account, ...file, ...kept })
      .onConflictDoUpdate({ target: [evidenceFiles.account, evidenceFiles.id], set: kept });
  });
  return file;
}

/** PayPal takes only plain letters, digits and a few signs in a name, and one dot. */
function plainStem(name: string): string {
  const stem = name.replace(/^.*[/\\]|\.[a-z]{2,4}$/gi, "");
  const plain = stem
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w, -]+/g, "-");
  return plain.slice(0, 100).replace(/^[ -]+|[ -]+$/g, "") || "evidence";
}

export async function findEvidence(shop: Shop, idOrHash: string): Promise<EvidenceFile> {
  const named = or(eq(evidenceFiles.id, idOrHash), eq(evidenceFiles.sha256, idOrHash));
  const [file] = await shop.store.read((q) =>
    q
      .select(ABOUT)
      .from(evidenceFiles)
      .where(and(ours(shop), named)),
  );
  return (
    file ??
    fail(
      "not_found",
      `There is no evidence file "${idOrHash}". One is kept for a day: upload it on the dispute's page.`,
    )
  );
}

/** Undefined unless the bytes that are kept are those that `file` describes. */
export async function openEvidence(
  shop: Shop,
  { id, name, type, sha256 }: EvidenceFile,
): Promise<File | undefined> {
  const [row] = await shop.store.read((q) =>
    q
      .select({ base64: evidenceFiles.base64 })
      .from(evidenceFiles)
      .where(and(ours(shop), eq(evidenceFiles.id, id))),
  );
  const bytes = Buffer.from(row?.base64 ?? "", "base64");
  return sha256Of(bytes) === sha256 ? new File([bytes], name, { type }) : undefined;
}

export function describeEvidence({ name, size }: EvidenceFile): string {
  return `${name}, ${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`}`;
}

/** The worker's round. PayPal keeps what was sent, and the card its name and hash. */
export async function deleteOldEvidence(shop: Shop): Promise<void> {
  const isDue = and(ours(shop), lte(evidenceFiles.deleteAt, shop.now()));
  const due = await shop.store.read((q) => q.select(ABOUT).from(evidenceFiles).where(isDue).limit(1));
  if (due.length > 0) await shop.store.tx((q) => q.delete(evidenceFiles).where(isDue));
}

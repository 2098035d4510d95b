import { randomUUID } from "node:crypto";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { auditLog } from "@/db/schema";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { chainHead } from "./read";

// A chain cannot show that its own end was cut off. A recent number and hash, kept in a file, can.

const FILE_NAME = "audit-checkpoint.json";

export const checkpointsSchema = z.record(z.string(), z.object({ seq: z.int(), hash: z.string() }));

export type Checkpoints = z.infer<typeof checkpointsSchema>;

export async function readCheckpoints(dataDir: string): Promise<Checkpoints> {
  const path = join(dataDir, FILE_NAME);
  try {
    return checkpointsSchema.parse(JSON.parse(await readFile(path, "utf8")));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return {};
    fail("checkpoint_unreadable", `The audit checkpoint ${path} is damaged or cannot be read.`);
  }
}

export async function writeCheckpoints(dataDir: string, checkpoints: Checkpoints): Promise<void> {
  const draft = join(dataDir, `${FILE_NAME}.${randomUUID()}`);
  try {
    await writeFile(draft, `${JSON.stringify(checkpoints, null, 2)}\n`, { mode: 0o600, flush: true });
    await rename(draft, join(dataDir, FILE_NAME));
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Moves the checkpoint up to the chain's head, unless that would write over the evidence of a cut. */
export async function saveCheckpoint(shop: Pick<Shop, "store" | "account">, dataDir: string): Promise<void> {
  const checkpoints = await readCheckpoints(dataDir);
  const last = checkpoints[shop.account];
  const head = await chainHead(shop);
  if (!head?.seq || head.hash === last?.hash) return;
  if (last) {
    const [entry] = await shop.store.read((q) =>
      q
        .select({ hash: auditLog.hash })
        .from(auditLog)
        .where(and(eq(auditLog.account, shop.account), eq(auditLog.seq, last.seq))),
    );
    if (entry?.hash !== last.hash) {
      fail(
        "audit_broken",
        `Audit entry ${last.seq} is not the one in the checkpoint. Run "paypilot audit verify".`,
      );
    }
  }
  await writeCheckpoints(dataDir, { ...checkpoints, [shop.account]: head });
}

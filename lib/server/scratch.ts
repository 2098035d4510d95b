import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { lockFile } from "@/db/file-lock";

const PREFIX = ".paypilot-";
const SCRATCH = /^\.paypilot-[A-Za-z0-9]{6}$/;

/** A private folder in `parent`, for as long as `work` takes. The system's own is often too small. */
export async function withScratch<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  removeAbandonedScratch(parent);
  const folder = mkdtempSync(join(parent, PREFIX));
  const lock = lockFile(join(folder, "lock"));
  const remove = () => {
    lock?.release();
    rmSync(folder, { recursive: true, force: true });
  };
  process.once("exit", remove);
  return work(folder).finally(() => {
    process.off("exit", remove);
    remove();
  });
}

/** A backup or restore that was killed leaves a whole copy of the database behind. */
export function removeAbandonedScratch(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => SCRATCH.test(each))) {
    const folder = join(parent, name);
    // A folder of somebody's own may have such a name.
    const isOurs = (file: string) => /^(lock|draft|copy\.db)(-wal|-shm|-journal)?$/.test(file);
    try {
      const lock = readdirSync(folder).every(isOurs) ? lockFile(join(folder, "lock")) : undefined;
      lock?.release();
      if (lock) rmSync(folder, { recursive: true, force: true });
    } catch {
      // It is another user's, or has just gone. Neither is a reason to stop.
    }
  }
}

import { constants, existsSync } from "node:fs";
import { copyFile, link } from "node:fs/promises";
import { dirname, join } from "node:path";
import { copyStore } from "@/db/copy";
import type { Store } from "@/db/store";
import { readCheckpoints } from "../audit/checkpoint";
import { type Verdict, verifyAll } from "../audit/verify";
import { withScratch } from "../server/scratch";
import type { StorageSettings } from "../server/settings";
import { fail } from "../shared/problem";
import { iso } from "../shared/time";
import { VERSION } from "../system/version";
import { pack, unpack } from "./file";
import { withImage } from "./image";

type Source = { store: Store; secret: string; settings: StorageSettings };

/** Writes `file`, which must be new, and says how the audit chains stand in what was read back from it. */
export async function backUp(
  { store, secret, settings }: Source,
  file: string,
  now: number,
): Promise<Verdict[]> {
  if (existsSync(file)) fail("file_exists", `${file} exists already, and a backup replaces nothing.`);
  if (!existsSync(dirname(file))) fail("not_found", `There is no folder ${dirname(file)}.`);
  // Before the copy, so that a running server cannot move a checkpoint past its end.
  const checkpoints = await readCheckpoints(settings.dataDir);
  return withScratch(dirname(file), async (folder) => {
    const [copy, draft] = [join(folder, "copy.db"), join(folder, "draft")];
    await withImage(copy, (image) => copyStore(store, image));
    const about = { release: VERSION, taken_at: iso(now), checkpoints };
    await pack(copy, draft, { ...about, secret: settings.secret ? undefined : secret }, secret);

    await unpack(draft, copy);
    const verdicts = await withImage(copy, (image) => verifyAll({ store: image, secret }, checkpoints));
    // A link appears whole and replaces nothing. Some disks, such as a FAT stick, have no links.
    await link(draft, file).catch(() => copyFile(draft, file, constants.COPYFILE_EXCL));
    return verdicts;
  });
}

import { useRef, useState } from "react";
import type { UploadedFile } from "@/lib/shared/batches";
import { type ApiError, toApiError } from "../data/api";
import { uploadFile } from "./upload";

export type Files = ReturnType<typeof useFiles>;

/** The sheets that have been read and not yet used. With room for one, a new one takes its place. */
export function useFiles(most: number) {
  const [files, setFiles] = useState<UploadedFile[]>([]);
  const [reading, setReading] = useState(0);
  const [refused, setRefused] = useState<{ source: File; error: Pick<ApiError, "message" | "details"> }>();
  const latest = useRef<File>(undefined);

  async function add(sources: File[], sheet?: string): Promise<void> {
    const [source] = sources;
    if (!source) return;
    setRefused(undefined);
    if (sources.length + (most > 1 ? files.length + reading : 0) > most)
      return setRefused({
        source,
        error: {
          message: most > 1 ? `A message takes ${most} files at most.` : "Choose one file at a time.",
        },
      });
    latest.current = source;
    if (most === 1) setFiles([]);
    setReading((count) => count + sources.length);
    for (const each of sources) {
      try {
        const file = await uploadFile(each, sheet);
        // A large file that was chosen first must not take the place of a small one chosen since.
        if (most > 1 || latest.current === each) setFiles((before) => [...before, file]);
      } catch (thrown) {
        setRefused({ source: each, error: toApiError(thrown) });
      }
      setReading((count) => count - 1);
    }
  }

  return { files, setFiles, add, reading: reading > 0, refused, dismiss: () => setRefused(undefined) };
}

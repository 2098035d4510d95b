import type { BatchKind } from "@/lib/shared/batches";
import { api, withQuery } from "../data/api";

/** The demo's sheet of this kind, as a file that the visitor might have chosen. */
export async function sampleSheet(kind: BatchKind): Promise<File> {
  const { name, text } = await api<{ name: string; text: string }>(withQuery("/api/demo/sheet", { kind }));
  return new File([text], name);
}

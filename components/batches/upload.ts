import { type DragEvent, useState } from "react";
import { MAX_FILE_BYTES, type UploadedFile } from "@/lib/shared/batches";
import { ApiError, api, withQuery } from "../data/api";

export async function uploadFile(file: File, sheet?: string): Promise<UploadedFile> {
  if (file.size > MAX_FILE_BYTES)
    throw new ApiError(413, { code: "body_too_large", message: "The file is over the limit of 5 MB." });
  const path = withQuery("/api/files", { name: file.name, sheet });
  return (await api<{ file: UploadedFile }>(path, { body: file })).file;
}

/** The handlers that make an element take dropped files, and whether one is being held over it. */
export function useDrop(onFiles: ((files: File[]) => void) | undefined) {
  const [over, setOver] = useState(false);
  const handle = (isOver: boolean) => (event: DragEvent) => {
    if (!onFiles || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(isOver);
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  return { over, target: { onDragOver: handle(true), onDragLeave: handle(false), onDrop: handle(false) } };
}

import { Paperclip } from "lucide-react";
import { FileChip, FilePicker } from "../batches/file-parts";
import type { Files } from "../batches/use-files";
import { IconButton, Spinner } from "../ui/button";

export function AttachButton({ files }: { files: Files }) {
  return (
    <FilePicker multiple onFiles={files.add}>
      {(open) => (
        <IconButton icon={Paperclip} label="Attach a spreadsheet" className="sm:size-9" onClick={open} />
      )}
    </FilePicker>
  );
}

/** What will go with the next message. */
export function Attached({ files: { files, setFiles, reading } }: { files: Files }) {
  return (
    <div role="status" className="flex flex-wrap items-center gap-2 pb-2 empty:hidden">
      {files.map((file) => (
        <FileChip
          key={file.file_id}
          file={file}
          onRemove={() => setFiles(files.filter((each) => each !== file))}
        />
      ))}
      {reading && (
        <span className="flex h-9 items-center gap-2 px-1 text-faint text-sm">
          <Spinner /> Reading…
        </span>
      )}
    </div>
  );
}

import { Sheet, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { UploadedFile } from "@/lib/shared/batches";
import { countOf } from "../books/words";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import type { Files } from "./use-files";

type PickerProps = {
  multiple?: boolean;
  onFiles(files: File[]): void;
  children(open: () => void): ReactNode;
};

/** Lets any button open the browser's choice of files. */
export function FilePicker({ multiple, onFiles, children }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        accept=".csv,.tsv,.txt,.xlsx"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that the same file can be chosen again once it has been mended.
          target.value = "";
        }}
      />
      {children(() => input.current?.click())}
    </>
  );
}

export function FileChip({ file, onRemove }: { file: UploadedFile; onRemove?(): void }) {
  return (
    <span className="flex h-9 min-w-0 max-w-full items-center gap-2 rounded-lg border bg-raised px-2.5 text-sm">
      <Sheet className="size-4 shrink-0 text-faint" />
      <span className="truncate font-medium">{file.name}</span>
      <span className="shrink-0 text-faint tabular-nums">{countOf(file.rows, "row")}</span>
      {onRemove && (
        <button
          type="button"
          aria-label={`Remove ${file.name}`}
          onClick={onRemove}
          className="-mr-2 grid size-8 shrink-0 place-items-center rounded-md text-muted hover:bg-hover"
        >
          <X className="size-3.5" />
        </button>
      )}
    </span>
  );
}

/** Why a file was not read or, for a workbook with several lists, the choice among them. */
export function FileRefusal({ files: { refused, add, dismiss } }: { files: Files }) {
  if (!refused) return null;
  const { source, error } = refused;
  const sheets = error.details?.sheets as string[] | undefined;
  return (
    <Notice tone={sheets ? "warn" : "bad"} title={source.name} onDismiss={dismiss}>
      {sheets ? "This workbook has several sheets. Which one is the list?" : error.message}
      {sheets && (
        <div className="mt-2 flex max-h-40 flex-wrap gap-2 overflow-y-auto">
          {sheets.map((sheet) => (
            <Button key={sheet} size="sm" onClick={() => add([source], sheet)}>
              {sheet}
            </Button>
          ))}
        </div>
      )}
    </Notice>
  );
}

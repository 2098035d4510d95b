import { FileUp, FlaskConical } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import type { BatchKind } from "@/lib/shared/batches";
import { useDownload } from "../books/use-download";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { cx } from "../ui/cx";
import { Notice } from "../ui/notice";
import { FilePicker, FileRefusal } from "./file-parts";
import { KINDS } from "./kinds";
import { tableIn } from "./pasted-table";
import { sampleSheet } from "./sample";
import { useDrop } from "./upload";
import type { Files } from "./use-files";

export function ChooseFile({ kind, files }: { kind: BatchKind; files: Files }) {
  const { demo } = useSession();
  const { over, target } = useDrop(files.add);
  const template = useDownload(withQuery("/api/batch-template.csv", { kind }));
  const sample = useSubmit(async () => files.add([await sampleSheet(kind)]));
  const onPaste = useEffectEvent(({ clipboardData }: ClipboardEvent) => {
    const table = tableIn(clipboardData?.getData("text/plain") ?? "");
    files.add(table ? [table.file] : [...(clipboardData?.files ?? [])]);
  });
  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
  const error = template.error ?? sample.error;

  return (
    <div className="flex flex-col gap-3">
      <div
        {...target}
        className={cx(
          "flex flex-col items-center gap-1 rounded-xl border border-dashed px-4 py-8 text-center",
          over ? "border-accent-ink bg-accent-soft" : "border-line-strong bg-subtle",
        )}
      >
        <p className="font-medium">Drop a spreadsheet here, or paste a table</p>
        <p className="max-w-md text-balance text-muted text-sm">{KINDS[kind].needs}</p>
        <div className="my-3 flex flex-wrap justify-center gap-2">
          <FilePicker onFiles={files.add}>
            {(open) => (
              <Button variant="primary" icon={FileUp} busy={files.reading} onClick={open}>
                Choose a file
              </Button>
            )}
          </FilePicker>
          <Button {...template.button}>Template</Button>
          {demo && (
            <Button icon={FlaskConical} busy={sample.busy} onClick={() => sample.submit()}>
              Use a sample
            </Button>
          )}
        </div>
        <p className="text-faint text-xs">CSV, TSV or .xlsx, up to 5 MB and 5,000 rows</p>
      </div>
      <FileRefusal files={files} />
      {error && <Notice tone="bad">{error.message}</Notice>}
    </div>
  );
}

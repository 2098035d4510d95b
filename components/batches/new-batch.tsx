import { ArrowLeft, Plus } from "lucide-react";
import { useState } from "react";
import type { ToolCall } from "@/lib/shared/action";
import { BATCH_KINDS, type BatchKind, type FilePreview } from "@/lib/shared/batches";
import { useAction } from "../approvals/use-action";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import BatchOutcome from "./batch-outcome";
import { ChooseFile } from "./choose-file";
import { FileChip } from "./file-parts";
import { KINDS } from "./kinds";
import { SheetForm } from "./sheet-form";
import { useFiles } from "./use-files";

const TABS = BATCH_KINDS.map((value) => ({ value, label: KINDS[value].label }));

/** From a file to its card, with no model. */
export function NewBatch() {
  const [kind, setKind] = useState<BatchKind>("payout");
  const [call, setCall] = useState<ToolCall>();
  const files = useFiles(1);
  const [file] = files.files;
  const preview = useApi<FilePreview>(file ? `/api/files/${file.file_id}` : null, { on: () => false });
  const action = useAction(call?.action);

  function startOver() {
    setCall(undefined);
    files.setFiles([]);
  }

  return (
    <>
      {/* Hidden and not removed, so that going back finds the columns as they were chosen. */}
      <div hidden={Boolean(action)}>
        <Panel>
          <div className="flex flex-col gap-4">
            <div className="flex flex-wrap items-center justify-between gap-3">
              <Tabs
                label="What the list is for"
                options={TABS}
                value={kind}
                onChange={(chosen) => {
                  setKind(chosen);
                  setCall(undefined);
                }}
              />
              {file && <FileChip file={file} onRemove={startOver} />}
            </div>
            {file ? (
              <Loaded resource={preview}>
                {(loaded) => (
                  <SheetForm key={`${file.file_id} ${kind}`} kind={kind} preview={loaded} onAsked={setCall} />
                )}
              </Loaded>
            ) : (
              <ChooseFile kind={kind} files={files} />
            )}
          </div>
        </Panel>
      </div>
      {call && (
        <div key={call.id} ref={reveal} tabIndex={-1} className="scroll-my-32 outline-none">
          <BatchOutcome call={call} />
        </div>
      )}
      {action && (
        <div className="flex flex-wrap gap-2">
          <Button icon={Plus} onClick={startOver}>
            Another list
          </Button>
          {action.status === "cancelled" && !action.replaced_by && (
            <Button icon={ArrowLeft} onClick={() => setCall(undefined)}>
              Back to the sheet
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** The button that was pressed is gone, or far above. */
function reveal(outcome: HTMLElement | null): void {
  outcome?.focus({ preventScroll: true });
  outcome?.scrollIntoView({ block: "start" });
}

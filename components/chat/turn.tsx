import { ReceiptText } from "lucide-react";
import { lazy, memo, Suspense } from "react";
import type { Turn, TurnPart } from "@/lib/shared/chat";
import { FileChip } from "../batches/file-parts";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { formatDuration } from "../ui/time";
import { ToolRow } from "./tool-row";

// An empty chat needs neither.
const Markdown = lazy(() => import("./markdown"));
const CallView = lazy(() => import("./call-view"));

export function Message({ text }: { text: string }) {
  return (
    <p className="max-w-[85%] self-end whitespace-pre-wrap rounded-2xl rounded-br-md bg-hover px-3.5 py-2">
      <span className="sr-only">You: </span>
      {text}
    </p>
  );
}

export function Thinking() {
  return (
    <p role="status" className="flex items-center gap-2 px-0.5 text-faint text-sm">
      <span className="size-2 animate-pulse rounded-full bg-accent-ink" />
      Working…
    </p>
  );
}

/** `onRetry` is given for the last turn. Asking again is safe: a repeat returns the earlier action. */
export function TurnView({ turn, onRetry }: { turn: Turn; onRetry?(turn: Turn): void }) {
  const { parts, status, error } = turn;
  const last = parts.at(-1);
  const betweenSteps =
    status === "running" && (!last || (last.type === "tool" && last.call.status !== "running"));
  return (
    <div className="flex flex-col gap-3">
      {turn.files && (
        <div className="-mb-1.5 flex flex-wrap justify-end gap-2">
          {turn.files.map((file) => (
            <FileChip key={file.file_id} file={file} />
          ))}
        </div>
      )}
      <Message text={turn.message} />
      <div aria-live="polite" aria-busy={status === "running"} className="flex flex-col gap-3">
        {parts.map((part, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: parts come and go only at the end
          <Part key={position} part={part} />
        ))}
        {error && (
          <Notice
            tone="bad"
            title="This reply was not finished"
            action={
              onRetry && (
                <Button size="sm" onClick={() => onRetry(turn)}>
                  Try again
                </Button>
              )
            }
          >
            {error.message}
          </Notice>
        )}
        {status !== "running" && <Effect text={turn.effect} />}
      </div>
      {(betweenSteps || turn.goes_on === "now") && <Thinking />}
      {status !== "running" && <Usage turn={turn} />}
    </div>
  );
}

const Part = memo(function Part({ part }: { part: TurnPart }) {
  if (part.type === "text") {
    return (
      <Suspense fallback={<p className="whitespace-pre-wrap">{part.text}</p>}>
        <Markdown text={part.text} />
      </Suspense>
    );
  }
  const { call } = part;
  return (
    <div className="flex flex-col gap-1.5">
      <ToolRow call={call} />
      <Suspense>{call.status !== "running" && <CallView call={call} />}</Suspense>
    </div>
  );
});

/** Code's account of the turn, set apart from the model's words above it. */
function Effect({ text }: { text: string }) {
  return (
    <p className="wrap-anywhere flex gap-2 text-muted text-sm">
      <ReceiptText aria-hidden className="mt-0.75 size-3.5 shrink-0 text-faint" />
      <span>
        <span className="sr-only">What was done: </span>
        {text}
      </span>
    </p>
  );
}

function Usage({ turn: { usage, model, status } }: { turn: Turn }) {
  const { input_tokens, output_tokens, duration_ms } = usage;
  const answerer = useSession().model;
  const interpreted = answerer.kind === "interpreter" && answerer.id === model;
  const count = (tokens: number | null) => (tokens ?? 0).toLocaleString("en-US");
  const facts = [
    status === "stopped" && "Stopped",
    interpreted ? "Interpreter" : model,
    input_tokens !== null && `${count(input_tokens)} tokens in, ${count(output_tokens)} out`,
    formatDuration(duration_ms),
  ];
  return <p className="text-faint text-xs tabular-nums">{facts.filter(Boolean).join(" · ")}</p>;
}

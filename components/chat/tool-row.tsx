import { Check, ChevronRight, CircleAlert, Clock, ShieldX, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWRImmutable from "swr/immutable";
import type { Tool } from "@/lib/engine/tool";
import type { Action, ToolCall } from "@/lib/shared/action";
import type { RunningCall } from "@/lib/shared/chat";
import { lookOf } from "../approvals/status";
import { useAction } from "../approvals/use-action";
import { api } from "../data/api";
import { Spinner } from "../ui/button";
import { formatDuration } from "../ui/time";

type Call = ToolCall | RunningCall;

/** The registry's own titles, so that a tool has one name here and over MCP. */
export function useToolTitle(name?: string): string | undefined {
  const { data, isLoading } = useSWRImmutable<{ tools: Pick<Tool, "name" | "title">[] }>("/api/tools", api);
  return isLoading ? undefined : (data?.tools.find((tool) => tool.name === name)?.title ?? "Call a tool");
}

const STATES: Record<Call["status"], { label: string; icon: ReactNode }> = {
  running: { label: "Running", icon: <Spinner className="size-3.5" /> },
  done: { label: "Done", icon: <Check className="size-3.5 text-good" /> },
  pending: { label: "Waiting", icon: <Clock className="size-3.5 text-accent-ink" /> },
  refused: { label: "Refused", icon: <ShieldX className="size-3.5 text-bad" /> },
  error: { label: "Error", icon: <CircleAlert className="size-3.5 text-bad" /> },
};

const NOT_RUN = { label: "Not run", icon: <Undo2 className="size-3.5 text-faint" /> };

/** One tool call, with its state and duration. It opens to its arguments and result. */
export function ToolRow({ call }: { call: Call }) {
  const [open, setOpen] = useState(false);
  const ended = call.status === "running" ? undefined : call;
  const action = useAction(ended?.action);
  const title = useToolTitle(call.name);
  const ownState = ended?.error?.code === "doubted" ? NOT_RUN : STATES[call.status];
  const { label, icon } = action ? stateOf(action) : ownState;

  return (
    <details className="group text-sm" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="-mx-1.5 flex min-h-7 list-none items-center gap-2 rounded-md px-1.5 text-muted outline-offset-0 hover:bg-subtle max-sm:min-h-9 [&::-webkit-details-marker]:hidden">
        <span className="shrink-0">{icon}</span>
        <span className="truncate font-medium">{title}</span>
        <code className="truncate font-mono text-faint text-xs max-sm:hidden">{call.name}</code>
        <span className="ml-auto shrink-0 text-faint text-xs tabular-nums">
          {label}
          {ended && ` · ${formatDuration(ended.duration_ms)}`}
        </span>
        <ChevronRight className="size-3.5 shrink-0 text-faint group-open:rotate-90" />
      </summary>
      {open && (
        <div className="mt-1.5 divide-y overflow-clip rounded-lg border bg-subtle">
          <Json label="Arguments" value={call.arguments} />
          {ended && <Json label="Result" value={{ error: ended.error, result: ended.result, action }} />}
        </div>
      )}
    </details>
  );
}

function stateOf(action: Action) {
  if (action.status === "succeeded") return STATES.done;
  const { label, icon: Icon } = lookOf(action);
  return { label, icon: <Icon className="size-3.5 text-faint" /> };
}

function Json({ label, value }: { label: string; value: unknown }) {
  return (
    <div>
      <p className="px-3 pt-2 font-medium text-faint text-xs">{label}</p>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        className="wrap-anywhere max-h-64 overflow-y-auto whitespace-pre-wrap px-3 pt-1 pb-2 font-mono text-xs leading-5 -outline-offset-2"
      >
        {JSON.stringify(value, null, 2)}
      </pre>
    </div>
  );
}

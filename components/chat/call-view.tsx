import { lazy } from "react";
import type { ToolCall } from "@/lib/shared/action";
import { CallOutcome } from "../approvals/call-outcome";
import { useSession } from "../data/session";

// A chat that holds only cards needs no tables or chart.
const ToolResult = lazy(() => import("../results/tool-result"));
const BatchOutcome = lazy(() => import("../batches/batch-outcome"));

// A doubt's own message is an instruction to the model.
const DOUBTED = "This may not be what you asked for, so the model was told to check.";

/** What stands under a call's row. */
export default function CallView({ call }: { call: ToolCall }) {
  const { model } = useSession();
  if (call.action || call.status === "refused") return <CallOutcome call={call} />;
  if (call.name === "batch_create" && call.error?.code === "nothing_to_do")
    return <BatchOutcome call={call} told={model.kind === "interpreter"} />;
  // A model may pass over an error. The interpreter's reply is the error itself.
  if (call.error && model.kind !== "interpreter")
    return (
      <p className="line-clamp-2 pl-5.5 text-faint text-sm">
        {call.error.code === "doubted" ? DOUBTED : call.error.message}
      </p>
    );
  return <ToolResult call={call} />;
}

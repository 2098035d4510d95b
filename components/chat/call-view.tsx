import type { ToolCall } from "@/lib/tools/tool";
import { CallOutcome } from "../approvals/call-outcome";
import { ToolResult } from "../results/tool-result";

/** What stands under a call's row. An error stays inside the row, since the reply goes on to explain it. */
export default function CallView({ call }: { call: ToolCall }) {
  return call.action || call.status === "refused" ? <CallOutcome call={call} /> : <ToolResult call={call} />;
}

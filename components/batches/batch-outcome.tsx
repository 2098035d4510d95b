import Link from "next/link";
import { useState } from "react";
import type { Vendor } from "@/lib/policy/lookup";
import type { ToolCall } from "@/lib/shared/action";
import { CallOutcome } from "../approvals/call-outcome";
import { callTool } from "../data/api";
import { buttonClass } from "../ui/button";
import { Notice } from "../ui/notice";
import { UnknownVendors } from "./add-vendors";

/** What came of `batch_create`: its card or, where no row is left, why, and what can be done about it. */
export default function BatchOutcome({
  call: first,
  told,
}: {
  call: ToolCall /** The error is said elsewhere. */;
  told?: boolean;
}) {
  const [again, setAgain] = useState<ToolCall>();
  const call = again ?? first;
  if (call.error?.code !== "nothing_to_do") return <CallOutcome call={call} />;
  const { action_id, unknown_vendors = [] } = call.error.details as {
    action_id?: string;
    unknown_vendors?: Vendor[];
  };
  const args = call.arguments as { file?: string };
  // Rows that a model typed would lose their warnings if this page asked for them in its place.
  const askAgain = args.file ? async () => setAgain(await callTool(call.name, args)) : undefined;
  const earlier = action_id && (
    <Link href={`/approvals/${action_id}`} prefetch={false} className={buttonClass({ size: "sm" })}>
      See the earlier card
    </Link>
  );
  return (
    <div className="flex flex-col gap-2">
      {told && !again ? (
        earlier && <div>{earlier}</div>
      ) : (
        <Notice tone="warn" title="Nothing to send" action={earlier}>
          <p className="whitespace-pre-line">{call.error.message}</p>
        </Notice>
      )}
      <UnknownVendors vendors={unknown_vendors} onAdded={askAgain} />
    </div>
  );
}

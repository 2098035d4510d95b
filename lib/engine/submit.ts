import type { Shop } from "../shop";
import { redrawDisplaced } from "./ask-again";
import { cancel } from "./cancel";
import type { Cause } from "./cause";
import type { Intent, Proposed } from "./intent";
import { propose } from "./propose";
import { proposeBatch } from "./propose-batch";
import type { ToolOutput, Wanted } from "./tool";

const NOT_REDRAWN = "The card that waited on it was withdrawn. Ask for a new one, as with invoice_send.";

/** The only way from what a tool prepared to a write. */
export async function submit(
  shop: Shop,
  cause: Cause,
  tool: string,
  wanted: Wanted,
): Promise<ToolOutput & Partial<Omit<Proposed, "result">>> {
  if ("rows" in wanted) return proposeBatch(shop, cause, tool, wanted);
  if ("operation" in wanted) return submitIntent(shop, cause, tool, wanted);
  if (!("withdraw" in wanted)) return wanted;
  // As an agent, whatever the key: this tool is for the caller's own cards.
  const caller = { ...cause.caller, role: "agent" } as const;
  const { action_id, status, summary } = await cancel(
    shop,
    caller,
    wanted.withdraw,
    "Withdrawn by whoever asked for it.",
  );
  return { result: { action_id, status, summary } };
}

/** Answers with the last card that the call led to, beside the result of what it did on the way. */
async function submitIntent(shop: Shop, cause: Cause, tool: string, intent: Intent): Promise<Proposed> {
  const { displaced = [], ...made } = await propose(shop, cause, tool, intent);
  const { status, result } = made.action;
  if (displaced.length > 0) {
    const redrawn = status === "succeeded" ? await redrawDisplaced(shop, cause.caller, displaced) : undefined;
    return redrawn
      ? { action: redrawn.action, result }
      : { ...made, result: { ...result, notice: NOT_REDRAWN } };
  }
  const next = await intent.next?.(made);
  const last = next?.intent ? await submitIntent(shop, cause, tool, next.intent) : made;
  return { ...last, result: next?.result };
}

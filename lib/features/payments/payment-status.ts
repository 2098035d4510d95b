import { z } from "zod";
import { statusReport } from "@/lib/books/answers/status-report";
import { asOf } from "@/lib/books/fresh";
import type { StatusReport } from "@/lib/books/types";
import { briefAction } from "@/lib/engine/for-model";
import { getActions } from "@/lib/engine/queries";
import { defineTool } from "@/lib/engine/tool";
import type { Action } from "@/lib/shared/action";
import type { Shop } from "@/lib/shop";
import { handle } from "../common/arguments";
import { briefOf } from "../common/model-result";
import { PAYMENT_TEXT } from "./payment-text";

export const paymentStatus = defineTool({
  name: "payment_status",
  title: "Look up a payment",
  description:
    "How one payment, link, refund, payout, hold, subscription or action stands, by any id or reference.",
  examples: [
    { say: "What is the status of order 8TK41977LM2206358?", args: { id: "8TK41977LM2206358" } },
    { say: "Has 3HV90412XC7751846 gone through, and what was the fee?", args: { id: "3HV90412XC7751846" } },
  ],
  effect: "reads",
  outsideText: PAYMENT_TEXT,
  input: z.strictObject({ id: handle }),
  async run({ shop }, { id }) {
    const [action] = await getActions(shop, [id]);
    const result = action ? actionReport(shop, action) : await statusReport(shop, id);
    const meaning = action && briefAction(action).meaning;
    return { result, modelResult: briefOf({ ...result, dispute: latestOf(result.dispute), meaning }) };
  },
});

const MODEL_ENTRIES = 6;

/** A long case would not fit what a model is given. */
function latestOf(dispute: StatusReport["dispute"]) {
  if (!dispute?.messages || !dispute.sent) return dispute;
  const [messages, sent] = [dispute.messages.slice(-MODEL_ENTRIES), dispute.sent.slice(-MODEL_ENTRIES)];
  const earlier = dispute.messages.length + dispute.sent.length - messages.length - sent.length;
  return { ...dispute, messages, sent, earlier_left_out: earlier || undefined };
}

function actionReport(shop: Shop, action: Action): StatusReport {
  const { action_id: id, status, outcome, error, reason, amount, counterparty } = action;
  return {
    kind: "action",
    id,
    status,
    summary: [`${action.summary}: ${status}.`, outcome ?? error?.message, reason && `Reason: ${reason}`]
      .filter(Boolean)
      .join(" "),
    amount: amount ?? undefined,
    name: counterparty,
    payment_id: action.paypal_id,
    url: status === "pending" ? action.approval_url : undefined,
    ...asOf(shop),
  };
}

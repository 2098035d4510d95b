import { z } from "zod";
import { getActions } from "../../actions/queries";
import type { Action } from "../../actions/types";
import { statusReport } from "../../books/answers/status-report";
import { asOf } from "../../books/fresh";
import type { StatusReport } from "../../books/types";
import type { Shop } from "../../shop";
import { handle } from "../arguments";
import { briefAction } from "../for-model";
import { defineTool } from "../tool";
import { briefOf } from "./brief";

export const paymentStatus = defineTool({
  name: "payment_status",
  title: "Look up a payment",
  description:
    "How one payment, link, refund, payout, hold, subscription or action stands, by any PayPal id, reference or action id.",
  effect: "reads",
  input: z.strictObject({ id: handle }),
  async run({ shop }, { id }) {
    const [action] = await getActions(shop, [id]);
    const result = action ? actionReport(shop, action) : await statusReport(shop, id);
    return { result, brief: briefOf({ ...result, meaning: action && briefAction(action).meaning }) };
  },
});

function actionReport(shop: Shop, action: Action): StatusReport {
  const { action_id: id, status, outcome, error, amount, counterparty } = action;
  return {
    kind: "action",
    id,
    status,
    summary: [`${action.summary}: ${status}.`, outcome ?? error?.message].filter(Boolean).join(" "),
    amount: amount ?? undefined,
    name: counterparty,
    payment_id: action.paypal_id,
    url: status === "pending" ? action.approval_url : undefined,
    ...asOf(shop),
  };
}

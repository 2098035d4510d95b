import { propose } from "@/lib/engine/propose";
import { getAction } from "@/lib/engine/queries";
import { recordOutcome } from "@/lib/engine/record";
import { loadAction } from "@/lib/engine/row";
import type { Action, Channel } from "@/lib/shared/action";
import { type Caller, requireRole } from "@/lib/shared/caller";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { type PayoutPlan, payout } from "./operations/payout";
import { payoutTakeBack } from "./operations/take-back";

/**
 * An approver takes back a payout that its vendor has not claimed. Returns the payout as it then stands,
 * beside the taking back, which is an action like any other write.
 */
export async function takeBackPayout(
  shop: Shop,
  caller: Caller,
  id: string,
  channel: Channel = "page",
): Promise<{ action: Action; take_back: Action }> {
  requireRole(caller, "approver");
  const row = await shop.store.read((q) => loadAction(q, shop, id));
  const batchId = row.kind === payout.kind ? row.paypalId : null;
  if (!batchId)
    fail("not_unclaimed", "Only a payout that PayPal has sent, and nobody has claimed, can be taken back.");
  const plan = row.plan as PayoutPlan;

  const { action: takeBack } = await propose(shop, { caller, channel }, payoutTakeBack.kind, {
    operation: payoutTakeBack,
    target: batchId,
    amount: plan.amount,
    async draft() {
      const [item] = (await shop.paypal.payouts.getBatch(batchId)).items;
      if (item?.status === "UNCLAIMED") return { plan: { ...plan, itemId: item.id } };
      const stands = item?.status === "SUCCESS" ? "paid" : (item?.status ?? "pending").toLowerCase();
      fail("not_unclaimed", `Only an unclaimed payout can be taken back. This one is ${stands}.`);
    },
  });
  if (takeBack.error) fail(takeBack.error.code, takeBack.error.message, takeBack.error.details);
  // The worker would see the return too, but for an older payout only minutes from now.
  if (takeBack.status === "succeeded") await recordOutcome(shop, row, takenBack(plan, row.result));
  return { action: await getAction(shop, id), take_back: takeBack };
}

function takenBack({ vendor }: PayoutPlan, result: Record<string, unknown> | null) {
  const message = `The unclaimed payout was taken back. ${vendor.name} does not have the money.`;
  return {
    status: "failed",
    error: { code: "payout_returned", message },
    result: { ...result, status: "returned", can_take_back: false },
  } as const;
}

import type { Locked } from "../audit/chain";
import type { Shop } from "../shop";
import { approvalsOf } from "./approvals";
import { type Operation, operationOf } from "./operation";
import { storeOutcome } from "./record";
import type { ActionRow } from "./row";

type OwnChange<Plan> = Omit<Operation<Plan>, "send" | "resendable" | "lookUp" | "lookFor"> &
  Required<Pick<Operation<Plan>, "apply">>;

/** An operation on PayPilot's own records. It ends in the transaction that releases it, so it is never in doubt. */
export function ownChange<Plan>(change: OwnChange<Plan>): Operation<Plan> {
  const neverSent = (): never => {
    throw new Error(`"${change.kind}" is not sent to PayPal.`);
  };
  return { ...change, resendable: false, send: neverSent, lookUp: neverSent, lookFor: neverSent };
}

/** Carries out a row that has just been released, if it is such a change. Any other is returned as it is. */
export async function applyIfOwn(tx: Locked, shop: Shop, row: ActionRow, by: string): Promise<ActionRow> {
  const { apply } = operationOf(shop, row.kind);
  if (!apply) return row;
  const given = await approvalsOf(tx.q, [row.requestId]);
  const approvers = given.map(({ approverId, approver }) => ({ id: approverId, name: approver }));
  return storeOutcome(tx, shop, row, await apply({ tx, shop, actionId: row.id, by, approvers }, row.plan));
}

import { createHmac } from "node:crypto";
import type { Card } from "../shared/action";
import type { Shop } from "../shop";

type Sealed = { id: string; kind: string; plan: unknown; card: Card };

/** Binds a plan to the card that showed it, so that neither can be edited in the database unseen. */
export function sealOf(shop: Pick<Shop, "account" | "secret">, { id, kind, plan, card }: Sealed): string {
  const sealed = JSON.stringify(["action", shop.account, id, kind, plan, card]);
  return createHmac("sha256", shop.secret).update(sealed).digest("hex");
}

export function isSealed(shop: Shop, row: Sealed & { seal: string }): boolean {
  return row.seal === sealOf(shop, row);
}

/** A batch's card is bound to the seals of the rows that will go, and a single call's to its plan. */
export function sealOfRequest(
  shop: Pick<Shop, "account" | "secret">,
  request: Omit<Sealed, "plan"> & { batch: object | null },
  rows: { plan: unknown; seal: string }[],
): string {
  const { batch } = request;
  return sealOf(shop, { ...request, plan: batch ? [batch, rows.map(({ seal }) => seal)] : rows[0]?.plan });
}

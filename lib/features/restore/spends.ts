import { addressOf } from "@/lib/books/copy/customers";
import { isReturn } from "@/lib/books/event-codes";
import type { Transaction } from "@/lib/paypal/reporting";
import type { SpendKind } from "@/lib/policy/document";
import type { Vendor } from "@/lib/policy/lookup";
import { formatMoney, type Money } from "@/lib/shared/money";
import { nameOf } from "../common/card-words";
import { charge, placeHold } from "../payments/operations/charge";
import { refund } from "../payments/operations/refund";
import { dealIn, payout } from "../payouts/operations/payout";

/** A row of PayPal's reporting, as the action that would have made it. */
export type ReportedSpend = {
  row: Transaction;
  spendKind: SpendKind;
  /** The operation, and as much of its plan as it needs to look the payment up. */
  kind: string;
  plan: object;
  tool: string;
  target: string | null;
  amount: Money;
  deal?: string;
  /** The action that made it, where its label can only be that one's. */
  actionId?: string;
  /** Of a payout, if the policy has its address. */
  vendor?: Vendor;
  summary: string;
};

/** The action whose request id PayPal shows on a row, if PayPilot made it. */
export function labelledAction({ customId }: { customId?: string }): string | undefined {
  return /^paypilot-[0-9a-f]{24}$/.test(customId ?? "") ? customId?.replace("paypilot-", "act_") : undefined;
}

/**
 * What a row takes from the policy. In doubt it counts: accepting a dispute leaves a refund with no label,
 * and reporting does not tell a charge from the payment of one of our links.
 */
export function spendOf(row: Transaction, all: Transaction[], vendors: Vendor[]): ReportedSpend | undefined {
  const { eventCode: code, party, relatedId } = row;
  const amount = { ...row.amount, minor: Math.abs(row.amount.minor) };
  const [sum, name, outgoing] = [formatMoney(amount), nameOf(party), row.amount.minor < 0];
  if (row.status === "denied") return undefined;

  const actionId = labelledAction(row);
  if (code === "T1107" && outgoing) {
    const inherited = all.some((other) => other.id === relatedId && other.customId === row.customId);
    return {
      actionId: inherited ? undefined : actionId,
      row,
      amount,
      spendKind: "refund",
      kind: refund.kind,
      tool: "refund_payment",
      plan: { payment: { id: relatedId }, customer: party, amount },
      target: relatedId ?? null,
      summary: `Refund ${sum} to ${name}`,
    };
  }
  const ours = actionId !== undefined;
  if (outgoing && (code === "T0001" || (ours && code.startsWith("T00")))) {
    const cameBack = all.some(
      (other) =>
        isReturn(other.eventCode) && other.relatedId === row.id && other.amount.minor >= amount.minor,
    );
    if (cameBack || row.status === "reversed") return undefined;
    const [email, deal] = [party.email?.toLowerCase() ?? null, dealIn(row.subject)];
    // PayPal has its own name for them, and a deal must stay theirs when their address changes.
    const vendor = vendors.find((each) => each.email === email);
    return {
      actionId,
      vendor,
      row,
      amount,
      deal,
      spendKind: "payout",
      kind: payout.kind,
      tool: "payout_send",
      plan: { vendor: vendor ?? { name, email }, amount, deal },
      target: email,
      summary: `Pay ${sum} to ${vendor?.name ?? name}`,
    };
  }
  if (ours && !outgoing && /^T00|^T1300/.test(code) && row.relatedType !== "SUB") {
    const held = code === "T1300";
    return {
      actionId,
      row,
      amount,
      spendKind: "charge",
      kind: (held ? placeHold : charge).kind,
      tool: "payment_charge",
      plan: { sale: { amount }, customer: party },
      target: addressOf(party),
      summary: held ? `Hold ${sum} of ${name}'s money` : `Take a payment of ${sum} from ${name}`,
    };
  }
  return undefined;
}

import { setImmediate as letOthersRun } from "node:timers/promises";
import pMap from "p-map";
import type { Cause } from "@/lib/engine/cause";
import { pastActions } from "@/lib/engine/history";
import type { Batch, Intent, ReadyRow } from "@/lib/engine/intent";
import type { Operation } from "@/lib/engine/operation";
import { sourceWarnings } from "@/lib/engine/sources";
import type { Tool, ToolContext } from "@/lib/engine/tool";
import { isUnreachable } from "@/lib/paypal/errors";
import type { BatchKind } from "@/lib/shared/batches";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { fail, type Problem, ProblemError } from "@/lib/shared/problem";
import { clip } from "@/lib/shared/text";
import type { Shop } from "@/lib/shop";
import { forList } from "@/lib/shop/shared-reads";
import { parseArguments } from "../common/parse-arguments";
import { invoiceCreate } from "../invoices/invoice-create";
import { createInvoice } from "../invoices/operations/create";
import { type RefundPlan, refund } from "../payments/operations/refund";
import { addTracking } from "../payments/operations/tracking";
import { refundPayment } from "../payments/refund-payment";
import { trackingAdd } from "../payments/tracking-add";
import { payout } from "../payouts/operations/payout";
import { payoutSend } from "../payouts/payout-send";
import { type ListedRow, moneyIn } from "./sheet-rows";

const AT_ONCE = 8;
const LONGEST_STALL_MS = 20;

/** `always` holds the arguments that every row has. */
type Single = { tool: Tool; operation: Operation<unknown>; always?: Record<string, unknown> };

const SINGLES: Record<BatchKind, Single> = {
  payout: { tool: payoutSend, operation: payout },
  invoice: { tool: invoiceCreate, operation: createInvoice, always: { send: true } },
  refund: { tool: refundPayment, operation: refund },
  tracking: { tool: trackingAdd, operation: addTracking },
};

/** Makes each row into the plan that its single tool would, or says why it is left out. */
export async function prepareRows(
  { shop, cause }: ToolContext,
  kind: BatchKind,
  listed: ListedRow[],
): Promise<Pick<Batch, "operation" | "rows">> {
  const single = SINGLES[kind];
  const list = forList(shop);
  let yieldedAt = performance.now();
  const prepare = async (row: ListedRow) => {
    // Rows that the books answer never wait, and thousands of them would stall the server.
    if (performance.now() - yieldedAt > LONGEST_STALL_MS) {
      await letOthersRun();
      yieldedAt = performance.now();
    }
    return prepareRow(list, cause, single, row).catch((error) => leaveOut(shop, row, error));
  };
  const rows = await pMap(listed, prepare, { concurrency: AT_ONCE });
  return { operation: single.operation, rows: kind === "refund" ? withinPayments(rows) : rows };
}

async function prepareRow(shop: Shop, cause: Cause, single: Single, listed: ListedRow): Promise<ReadyRow> {
  const { tool, operation, always = {} } = single;
  const { row, args, error } = listed;
  if (error) fail(error.code, error.message);
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  const parsed = parseArguments(tool, { ...always, ...Object.fromEntries(given) }) as Record<string, unknown>;
  if (parsed.repeat) fail("invalid_arguments", '"repeat" is for the whole batch, and not for one row.');
  if (parsed.send === false)
    fail("invalid_arguments", "A batch of invoices sends them, so no row stays a draft.");
  const wanted = tool.effect === "reads" ? {} : await tool.prepare({ shop, cause }, parsed);
  if (!("draft" in wanted) || wanted.operation !== operation)
    fail(
      "invalid_arguments",
      `A row of a batch goes once, at its Confirm. Ask for this one with ${tool.name}.`,
    );

  const { heldPlan, ...drafted } = await wanted.draft().catch((fault) => unlessDone(shop, wanted, fault));
  const prepared = { ...drafted, plan: heldPlan ?? drafted.plan };
  const doubts = await sourceWarnings(shop, cause, operation, prepared);
  const warnings = [...(prepared.warnings ?? []), ...doubts];
  return {
    row,
    target: wanted.target,
    reference: wanted.reference,
    prepared: { plan: prepared.plan, tookRest: prepared.tookRest, warnings },
  };
}

/** A refund that has gone leaves too little for its row to be planned again. That row is done, not wrong. */
async function unlessDone(shop: Shop, { operation, target, amount }: Intent, error: unknown): Promise<never> {
  if (!(error instanceof ProblemError) || !["nothing_to_refund", "amount_exceeded"].includes(error.code))
    throw error;
  const earlier = await pastActions(shop, [operation.kind], { target: target ?? "" });
  const same = earlier.some(({ amountMinor }) => amount === "rest" || amountMinor === amount?.minor);
  throw same ? new ProblemError("already_done", `The same was refunded before. ${error.message}`) : error;
}

function leaveOut(shop: Shop, { row, args }: ListedRow, error: unknown) {
  // These say nothing of the row, and a card that left it out for them would be short.
  const general = ["storage_unavailable", "policy_unavailable", "shop_closed"];
  if (!(error instanceof ProblemError) || isUnreachable(error) || general.includes(error.code)) throw error;
  const who = [args.vendor, args.customer, args.email, args.payment, args.invoice].find(
    (value) => typeof value === "string",
  );
  const amount = moneyIn(args, shop.currency);
  const message = clip(error.message.replace(/^[a-z]+_[a-z]+: /, ""), 500);
  return {
    row,
    counterparty: clip(who ?? "", 100),
    amount: amount && toAmount(amount),
    error: { code: error.code, message },
  };
}

/** Each row was planned alone, so two of them can ask for more than their payment. */
function withinPayments(rows: Batch["rows"]): Batch["rows"] {
  const taken = new Map<string, number>();
  return rows.map((row) => {
    if ("error" in row) return row;
    const { payment, amount, customer } = row.prepared.plan as RefundPlan;
    const minor = (taken.get(payment.id) ?? 0) + amount.minor;
    if (minor <= payment.amount.minor) {
      taken.set(payment.id, minor);
      return row;
    }
    const message = `With the rows above it, this would refund ${formatMoney({ ...amount, minor })} of a payment of ${formatMoney(payment.amount)}.`;
    const error: Problem = { code: "amount_exceeded", message };
    return { row: row.row, counterparty: customer.name ?? payment.id, amount: toAmount(amount), error };
  });
}

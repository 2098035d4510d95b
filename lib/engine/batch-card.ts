import type { Locked } from "../audit/chain";
import type { Allowance } from "../policy/decide";
import type { PolicyInForce } from "../policy/source";
import type { Card, Concern } from "../shared/action";
import { formatMoney, type Money, ownFirst, toAmount, toMoney, totalsByCurrency } from "../shared/money";
import type { Balances } from "../shared/paypal-records";
import { clip } from "../shared/text";
import type { Shop } from "../shop";
import { refusalOf, restoreWarning } from "./admit";
import { describeBalance, overBalance } from "./balance";
import type { Batch } from "./intent";
import { compareWithLast } from "./last-batch";
import { cardLifeMs, requirementFor, toWarnings, verdictOnBatch } from "./requirement";
import { overDailyCap } from "./spending";
import type { Asker, NewRow } from "./store-request";

const ROWS_NAMED = 5;
const SENTENCE_CHARS = 320;
const LARGEST_NAMED = 3;

export const goes = ({ status }: NewRow) => status !== "left_out";

type Sifted = { asker: Asker; batch: Batch; rows: NewRow[]; allowances: Allowance[]; balance?: Balances };

/** What an approver is shown of a list, and what it takes to release it. */
export async function drawBatchCard(tx: Locked, shop: Shop, inForce: PolicyInForce, sifted: Sifted) {
  const { asker, batch, rows, allowances, balance } = sifted;
  const { operation, period, repeat, file, scope, retries } = batch;
  if (!operation.batch) throw new Error(`"${operation.kind}" cannot be done as a batch.`);
  const going = rows.filter(goes);
  const leftOut = rows.filter((row) => !goes(row));
  const arranged = operation.batch.arrange?.(going.map(({ plan }) => plan));
  for (const [index, row] of going.entries()) row.plan = arranged?.[index] ?? row.plan;
  const plans = going.map(({ plan }) => plan);
  const drawn = operation.batch.card(plans, shop);
  const spends = plans.flatMap((plan) => operation.spend?.(plan) ?? []);
  const overCap = await overDailyCap(tx.q, shop, inForce, spends);
  if (overCap) throw refusalOf(overCap, drawn.summary);

  const amounts = going.flatMap(({ card }) => (card.amount ? toMoney(card.amount) : []));
  const totals = ownFirst(totalsByCurrency(amounts), shop.currency);
  const paysOut = drawn.direction === "out";
  const lines = [
    ...drawn.lines,
    ...line("Period", period),
    ...line("Balance", paysOut && describeBalance(shop, balance, totals)),
    ...line("Largest", drawn.direction !== "none" && largestOf(going, totals)),
    ...(operation.batch.recurs && !retries ? await compareWithLast(tx.q, shop, operation.kind, rows) : []),
    ...line("Covers", scope),
    ...line("File", file?.name),
    ...line("Columns", file?.reading),
    // Where rows are owed, the warning says it.
    ...line("Left out", operation.skippable && reasonsFor(leftOut)),
  ];
  const message = `${leftOut.length} of ${rows.length} rows will not be sent.\n${reasonsFor(leftOut)}`;
  const warnings = toWarnings([
    ...(batch.warnings ?? []),
    ...gatherConcerns(going),
    ...(leftOut.length > 0 && !operation.skippable ? [{ code: "rows_left_out", message } as const] : []),
    ...restoreWarning(tx, spends[0]),
  ]);
  // One payment that is refused has simply failed, but a list would be left part paid.
  for (const concern of overBalance(shop, balance, totals))
    warnings.push({ ...concern, must_acknowledge: true });
  return {
    kind: operation.kind,
    card: { ...drawn, lines },
    batch: {
      count: going.length,
      leftOut: leftOut.length,
      flagged: going.filter(({ card, concerns }) => card.differs || concerns?.length).length,
      totals: totals.map(toAmount),
      period,
      repeat,
      file,
      scope,
      retries,
    },
    warnings,
    sources: null,
    requirement: requirementFor(verdictOnBatch(inForce, spends, allowances), {
      channel: asker.channel,
      warnings,
    }),
    lifeMs: cardLifeMs(shop, inForce),
  };
}

const line = (label: string, value: string | false | undefined): Card["lines"] =>
  value ? [{ label, value }] : [];

/** Of each currency, since two cannot be compared. A list that is seen whole needs none. */
function largestOf(going: NewRow[], totals: Money[]): string {
  if (going.length <= LARGEST_NAMED) return "";
  return totals
    .flatMap(({ currency }) =>
      going
        .filter((row) => row.currency === currency)
        .toSorted((a, b) => (b.amountMinor ?? 0) - (a.amountMinor ?? 0))
        .slice(0, currency === totals[0]?.currency ? LARGEST_NAMED : 1)
        .map(
          ({ amountMinor, card, rowNumber }) =>
            `Row ${rowNumber}, ${card.counterparty}: ${formatMoney({ minor: amountMinor ?? 0, currency })}`,
        ),
    )
    .join("\n");
}

/** One warning for each code, which names its rows. */
function gatherConcerns(rows: NewRow[]): Concern[] {
  const codes = new Set(rows.flatMap(({ concerns }) => concerns?.map(({ code }) => code) ?? []));
  return [...codes].map((code) => {
    const raised = rows.flatMap(({ rowNumber, concerns }) => {
      const concern = concerns?.find((each) => each.code === code);
      return concern ? `Row ${rowNumber}: ${concern.message}` : [];
    });
    return { code, message: firstFew(raised) };
  });
}

export function reasonsFor(leftOut: NewRow[]): string {
  return firstFew(
    leftOut.map(
      ({ rowNumber, card, error }) =>
        `Row ${rowNumber}${card.counterparty ? `, ${card.counterparty}` : ""}: ${error?.message}`,
    ),
  );
}

function firstFew(sentences: string[]): string {
  const more = sentences.length - ROWS_NAMED;
  return [
    ...sentences.slice(0, ROWS_NAMED).map((sentence) => clip(sentence, SENTENCE_CHARS)),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ].join("\n");
}

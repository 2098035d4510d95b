import { sameStored } from "@/lib/books/lists";
import type { Intent } from "@/lib/engine/intent";
import { vendorNamed } from "@/lib/policy/lookup";
import { currentPolicy } from "@/lib/policy/source";
import { fail } from "@/lib/shared/problem";
import type { Day } from "@/lib/shared/time";
import { checkedMinimum, checkedTotals } from "@/lib/shared/typed-invoice";
import { parseMoney } from "@/lib/shared/typed-money";
import type { Shop } from "@/lib/shop";
import { partyOf } from "../common/party";
import { readExcept, readStart, readSteps, requireBounded, type Timing } from "./arguments";
import { askToApprove } from "./ask";
import { countBefore, daysLeft, firstNotDue, nextDays, type Recurrence } from "./calendar";
import { asExisting } from "./operations/approve";
import { daysDealtWith, requireTerms, type ScheduleRow } from "./rows";
import { amountOf, type Bill, type Chase, personOf, type Series } from "./terms";

export type Edits = Timing & {
  amount?: string;
  due_in_days?: number;
  after_days?: number[];
  except?: string[];
};

const EDITABLE = {
  chase: ["after_days", "except"],
  payout: ["amount", "every", "start_date", "times"],
  invoice: ["amount", "every", "start_date", "times", "due_in_days"],
};

/** A change is a new approval of all that is left. What it does not name stays as it is. */
export async function askToEdit(shop: Shop, row: ScheduleRow, edits: Edits): Promise<Intent> {
  const before = requireTerms(shop, row);
  const editable = EDITABLE[before.kind];
  const takes = `This schedule takes ${editable.map((name) => `"${name}"`).join(", ")}.`;
  const [foreign] = Object.keys(edits).filter((name) => !editable.includes(name));
  if (foreign) fail("invalid_arguments", `"${foreign}" cannot be changed here. ${takes}`);
  const { terms, ...asked } =
    before.kind === "chase"
      ? await editedChase(shop, before, edits)
      : await editedSeries(shop, row, before, edits);
  if (sameStored(terms, before)) fail("nothing_to_change", `That is how it stands already. ${takes}`);
  return askToApprove(shop, terms, { ...asked, existing: asExisting(row, false) });
}

async function editedChase(shop: Shop, chase: Chase, { after_days, except }: Edits) {
  if (after_days?.length === 0)
    fail("invalid_arguments", '"after_days" is empty. To chase nobody, stop the schedule.');
  const terms = {
    ...chase,
    afterDays: after_days ? readSteps(after_days) : chase.afterDays,
    except: except ? await readExcept(shop, except) : chase.except,
  };
  return { terms, from: firstNotDue(shop) };
}

async function editedSeries(shop: Shop, row: ScheduleRow, series: Series, edits: Edits) {
  const next = row.nextDay ?? firstNotDue(shop);
  const dealtWith = await shop.store.read((q) =>
    daysDealtWith(q, row.id, [next, edits.start_date ?? next].sort()[0] ?? next),
  );
  const { when, from, left } = editedRecurrence(shop, series.when, next, dealtWith, edits);
  const bill = await editedBill(shop, series, edits);
  requireBounded(bill, { every: when.every, times: left });
  const evidence = edits.amount
    ? { party: partyOf(personOf(bill)), recordAmounts: [amountOf(series)] }
    : undefined;
  return { terms: { ...bill, when }, from, evidence };
}

/** `times` counts those still to go. A series keeps its start, and so its day of the month, unless that moves. */
function editedRecurrence(shop: Shop, before: Recurrence, next: Day, dealtWith: Day[], edits: Timing) {
  const every = edits.every ?? before.every;
  if (!every && (edits.times ?? 1) > 1) fail("invalid_arguments", '"times" needs "every", to say how often.');
  const moves = (edits.start_date ?? next) !== next || every !== before.every;
  const from = moves ? readStart(shop, edits.start_date ?? next) : next;
  const endless = { start: moves ? from : before.start, every };
  const left = edits.times ?? (before.every ? daysLeft(before, next, dealtWith)?.length : undefined);
  const last = every && left ? nextDays(endless, from, dealtWith, left).at(-1) : undefined;
  return { when: { ...endless, times: last ? countBefore(endless, last) + 1 : undefined }, from, left };
}

async function editedBill(shop: Shop, { when: _, ...bill }: Series, edits: Edits): Promise<Bill> {
  const { currency } = amountOf(bill);
  const amount = edits.amount ? parseMoney(edits.amount, { currency, fallback: currency }) : undefined;
  if (bill.kind === "payout") {
    // The owner may have changed the address, which a series takes up only by such an approval.
    const listed = vendorNamed(await currentPolicy(shop), bill.vendor.name);
    const vendor = listed ? { name: listed.name, email: listed.email } : bill.vendor;
    return { ...bill, vendor, amount: amount ?? bill.amount };
  }
  const dueInDays = edits.due_in_days ?? bill.dueInDays;
  if (!amount) return { ...bill, dueInDays };
  const item = onlyItem(bill);
  if (!item)
    fail(
      "not_editable",
      "This invoice has several items or a quantity, so one amount cannot say what changes. Stop the schedule, and ask for a new one.",
    );
  const parts = { ...bill.invoice, items: [{ ...item, unitPrice: amount }] };
  const sums = checkedTotals(parts, currency);
  checkedMinimum(parts.minimumPayment, sums.total);
  return { ...bill, dueInDays, invoice: { ...parts, ...sums } };
}

/** The item whose price `amount` changes. */
export function onlyItem({ invoice: { items } }: Extract<Bill, { kind: "invoice" }>) {
  return items.length === 1 && Number(items[0]?.quantity) === 1 ? items[0] : undefined;
}

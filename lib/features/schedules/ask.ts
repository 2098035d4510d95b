import { freshen } from "@/lib/books/fresh";
import { sameStored } from "@/lib/books/lists";
import { type Intent, intent } from "@/lib/engine/intent";
import type { PreparedPlan } from "@/lib/engine/operation";
import type { ToolOutput } from "@/lib/engine/tool";
import type { Day } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { requireBounded } from "./arguments";
import { firstNotDue, type Recurrence } from "./calendar";
import { intentOf } from "./intents";
import { type ApprovalPlan, approveSchedule, asExisting, planApproval } from "./operations/approve";
import { outlookOf, siblingsOf, targetOf } from "./outlook";
import { requireTerms, termsOf } from "./rows";
import { amountOf, type Bill, type Chase, type Terms } from "./terms";
import { nextDatesOf } from "./words";

/** What a tool knows of where a series' amount and recipient came from. */
type Evidence = Omit<PreparedPlan<unknown>, "plan" | "heldPlan">;

type Asked = { from: Day; existing?: ApprovalPlan["existing"]; evidence?: Evidence; repeat?: boolean };

export function askToApprove(shop: Shop, terms: Terms, { from, existing, evidence, repeat }: Asked): Intent {
  return intent({
    operation: approveSchedule,
    target: existing
      ? `${existing.id} ${existing.seal}`
      : `${terms.kind} ${targetOf(terms)} ${amountKey(terms)}`,
    amount: null,
    repeat,
    sendsSame: (earlier) => sameStored(earlier.terms, terms) && earlier.existing?.resume === existing?.resume,
    async draft() {
      const { plan, warnings = [] } = await planApproval(shop, terms, from, existing);
      if (terms.kind === "chase" || !evidence) return { plan, warnings };
      const one = intentOf(shop, terms);
      const each = { operation: one.operation, plan: (await one.draft()).plan };
      return { ...evidence, plan, each, warnings: [...(evidence.warnings ?? []), ...warnings] };
    },
  });
}

function amountKey(terms: Terms): string {
  if (terms.kind === "chase") return "";
  const { minor, currency } = amountOf(terms);
  return `${minor} ${currency} ${terms.when.every ?? terms.when.start}`;
}

/** An invoice or a payout that repeats, or goes later. */
export function askForSeries(shop: Shop, bill: Bill, when: Recurrence, more: Omit<Asked, "from">): Intent {
  requireBounded(bill, when);
  return askToApprove(shop, { ...bill, when }, { ...more, from: when.start });
}

/** A shop has one chase, so that no invoice is chased twice over. A new rule changes the one that there is. */
export async function askForChase(shop: Shop, chase: Chase): Promise<Intent | ToolOutput> {
  await freshen(shop, { required: ["invoices"] });
  const from = firstNotDue(shop);
  const [row] = await shop.store.read((q) => siblingsOf(q, shop, chase));
  if (row?.status === "active" && sameStored(termsOf(shop, row) ?? {}, chase)) {
    const next_dates = nextDatesOf(await outlookOf(shop, chase, from));
    return { result: { schedule_id: row.id, next_dates, notice: `This is on already: ${row.summary}.` } };
  }
  if (row) requireTerms(shop, row);
  return askToApprove(shop, chase, { from, existing: row && asExisting(row, true) });
}

import type {
  AccountSummary,
  CustomerList,
  DisputeList,
  InvoiceDetail,
  InvoiceList,
  PaymentKind,
  PaymentList,
  StatusReport,
} from "../../books/types";
import { type AttentionGroup, countedKind } from "../../shared/attention";
import { type Amount, formatMoney } from "../../shared/money";
import { isPeriod, MEASURE_NAMES, type Report } from "../../shared/report";
import type { ScheduleList } from "../../shared/schedule";
import { formatDay } from "../../shared/time";
import { TOOLS } from "../../tools/registry";
import type { Card } from "./memory";
import type { Answer, Args, Call } from "./transcript";

/** Replies are Markdown, and a customer's name must not be. */
export function plain(text: unknown): string {
  return String(text)
    .replace(/<(\S+@\S+)>/g, "($1)")
    .replace(/[\\`*[\]<>~|]|&(?=#?\w+;)|\b_|_\b/g, "\\$&");
}

type Common = Partial<
  Record<"notice" | "url" | "number" | "due_date", string> & { total: Amount; count: number; sales: Amount[] }
>;

/** What came of a call, in a sentence or two. Every figure is the tool's. */
export function tell({ tool, args }: Call, { status, action, repeated, result, error }: Answer): string {
  // The screen draws a refusal's reason and a card's summary just above the reply.
  if (status === "refused") return "The policy refuses that, so nothing was sent.";
  if (error) return forPeople(error.message);
  const { notice, url, number, total, due_date, count, sales } = (result ?? {}) as Common;
  const ready =
    number && total && due_date
      ? `I drew a card to send invoice ${plain(number)}, for ${formatMoney(total)}, due ${formatDay(due_date)}`
      : "I drew a card for that";
  if (count === 0 && notice?.startsWith("No customer")) return plain(notice);
  const report = REPORTS[tool] as ((result: unknown, args: Args) => string) | undefined;
  const drafted = tool === "invoice_create" && !args.send && !args.every && !args.start_date;
  return [
    repeated && "You already asked for that, so I did nothing new.",
    action ? describeCard(action, repeated ? undefined : ready) : report?.(result, args),
    action && url && `[Open the buyer's page](${url}) to try it.`,
    drafted && !repeated && 'Nothing is emailed until you say "send it" and confirm.',
    // A table carries its own notice, but "none" must never be said without it.
    notice && (!report || count === 0 || sales?.length === 0) && forPeople(notice),
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeCard(
  { status, summary, outcome, reason, warnings }: Card,
  opening = `${plain(summary)}: when you asked, this was waiting for a Confirm`,
): string {
  const what = plain(summary);
  const heed = warnings.length > 0 ? ", with a warning to read" : "";
  const told = outcome && plain(outcome);
  return {
    // A reply stays as it was written, so it says nothing that the card's ending would make untrue.
    pending: `${opening}${heed}.`,
    executing: `${what}: this is being sent to PayPal now.`,
    unknown: `${what}: PayPal's answer was lost, so this may have happened. PayPilot is finding out, and will not do it twice.`,
    submitted: `${what}: ${told ?? "PayPal has accepted this and has not finished."}`,
    succeeded: told ?? `${what}: done.`,
    failed: `${what}: this failed. ${told ?? ""}`.trim(),
    cancelled: `${what}: this card was dropped${reason ? ` ("${plain(reason)}")` : ""}, and nothing was sent.`,
    expired: `${what}: the card expired, and nothing was sent. Say "ask again" for a new one.`,
  }[status];
}

/** An error is written for a model too, so it may name a tool or an argument where a person needs words. */
export function forPeople(message: string): string {
  const unnamed = message
    .replace(/^\w+_\w+: "(\w+)"/, (_, argument) => `The ${words(argument)}`)
    .replace(" in the form YYYY-MM-DD", "");
  return plain(
    TOOLS.reduce((text, { name, title }) => text.replaceAll(name, `"${title.toLowerCase()}"`), unnamed),
  );
}

const list = new Intl.ListFormat("en", { type: "conjunction" });
const sum = (amounts: Amount[]) => list.format(amounts.map(formatMoney)) || "nothing";
const counted = (count: number, noun: string) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
const words = (code: string) => code.replace("partially", "partly").replaceAll("_", " ");

function during({ from, to }: Args): string {
  if (typeof from !== "string" || typeof to !== "string") return "";
  return from === to ? ` on ${formatDay(from)}` : ` from ${formatDay(from)} to ${formatDay(to)}`;
}

const NOUNS: Record<PaymentKind, string> = {
  received: "payment",
  refund: "refund",
  sent: "payout",
  hold: "hold",
  subscription: "subscription",
};

const REPORTS: Record<string, (result: never, args: Args) => string> = {
  invoice_list({ count, totals, invoices }: InvoiceList, { status, customer, due_by }) {
    const owed = status === "unpaid" || status === "overdue";
    const whose = customer ? `${plain(invoices[0]?.customer ?? customer)} has` : "You have";
    const by = typeof due_by === "string" ? ` due by ${formatDay(due_by)}` : "";
    const head = `${whose} ${counted(count, status === "all" ? "invoice" : `${status} invoice`)}${by}`;
    if (count === 0) return `${head}.`;
    const next = count === 1 && owed && invoices[0]?.due_date;
    const [latest] = invoices.toSorted((a, b) => (b.days_overdue ?? 0) - (a.days_overdue ?? 0));
    const late = latest?.days_overdue
      ? ` Invoice ${plain(latest.number)} to ${plain(latest.customer)} is ${counted(latest.days_overdue, "day")} overdue.`
      : next && ` It falls due on ${formatDay(next)}.`;
    return `${head}, ${owed ? `with ${sum(totals)} still due` : `for ${sum(totals)}`}.${late || ""}`;
  },

  invoice_status({ number, customer, total, due, status, days_overdue, due_date }: InvoiceDetail) {
    const head = `Invoice ${plain(number)} to ${plain(customer)}, for ${formatMoney(total)}, is ${status === "draft" ? "a draft" : words(status)}.`;
    if (!/[1-9]/.test(due.value)) return head;
    const when = days_overdue
      ? `${counted(days_overdue, "day")} overdue`
      : `due${due_date ? ` on ${formatDay(due_date)}` : ""}`;
    return `${head} ${formatMoney(due)} is ${when}.`;
  },

  payment_search({ count, totals, kind, payments: [latest] }: PaymentList, args) {
    const whose = args.customer
      ? ` ${kind === "received" ? "from" : "for"} ${plain(latest?.name ?? args.customer)}`
      : "";
    const head = `I found ${counted(count, NOUNS[kind])}${whose}${during(args)}`;
    if (!latest) return `${head}.`;
    const counts = kind === "hold" ? "still held" : kind === "subscription" ? "active" : "in all";
    const total = `${head}: ${sum(totals)} ${counts}.`;
    if (!latest.amount || args.page) return total;
    const party = args.customer ? "" : ` (${plain(latest.name)})`;
    const note = latest.note ? ` Its note reads: “${plain(latest.note)}”` : "";
    if (count === 1)
      return `${head}: ${formatMoney(latest.amount)}${party} on ${formatDay(latest.date)}, ${words(latest.status)}.${note}`;
    return `${total} The latest is ${formatMoney(latest.amount)}${party}, on ${formatDay(latest.date)}.`;
  },

  customer_list({ count, totals, customers: [first] }: CustomerList, args) {
    if (!first) return `I found no customers${args.query ? ` called ${plain(args.query)}` : during(args)}.`;
    const name = plain(first.name);
    if (count === 1) {
      const saved = first.saved_method ? ` Saved payment method: ${plain(first.saved_method)}.` : "";
      const address = first.email ? ` (${plain(first.email)})` : "";
      return `${name}${address} has paid ${sum(first.paid)}${during(args)} and owes ${sum(first.owed)}.${saved}`;
    }
    const head = `I found ${counted(count, "customer")}, who paid ${sum(totals)}${during(args)}.`;
    if (args.page) return head;
    if (args.sort === "owed") return `${head} ${name} heads the list, owing ${sum(first.owed)}.`;
    return args.sort === "paid" ? `${head} ${name} heads the list, with ${sum(first.paid)}.` : head;
  },

  account_summary(summary: AccountSummary, { from }) {
    const { balances, sales, fees, net, month_end_url, csv_url } = summary;
    const balance = `Your balance is ${sum(balances)}.`;
    const takings =
      sales.length === 0
        ? `I found no sales${during(summary)}.`
        : `Sales${during(summary)} were ${sum(sales)}. After refunds, and fees of ${sum(fees)}, that leaves ${sum(net)}.`;
    return from
      ? `${takings} See the [statement](${month_end_url}) or [download the CSV](${csv_url}).`
      : `${balance} ${takings}`;
  },

  report(report: Report) {
    const { of, by, to, totals, quantity, items, comparison, rows } = report;
    if (report.count === 0)
      return of === "owed" ? `Nothing was owed on ${formatDay(to)}.` : `I found none${during(report)}.`;
    const head =
      of === "owed"
        ? `On ${formatDay(to)} you were owed ${sum(totals)}`
        : items && of === "sales" && quantity !== undefined
          ? `You sold ${quantity}${during(report)}, for ${sum(totals)}`
          : `${MEASURE_NAMES[of]}${during(report)} came to ${sum(totals)}`;
    const before = comparison ? `, against ${sum(comparison.totals)}${during(comparison)}` : "";
    const [first, second] = isPeriod(by) ? [] : rows.filter(({ remainder }) => !remainder);
    const lead = first && second ? ` ${plain(first.key)} heads the list, with ${sum(first.amounts)}.` : "";
    return `${head}${before}.${lead}`;
  },

  attention_list({ count, counts, unavailable }: { count: number; counts: object; unavailable?: unknown }) {
    const groups = Object.entries(counts).map(([kind, count]) => ({ kind, count }) as AttentionGroup);
    const gap = unavailable ? " Some of the list could not be read." : "";
    if (count === 0) return `I found nothing that needs you.${gap}`;
    return `You have ${new Intl.ListFormat("en").format(groups.map(countedKind))}.${gap}`;
  },

  dispute_list({ count, totals, disputes }: DisputeList, { status }) {
    const head = `You have ${counted(count, status === "all" ? "dispute" : "open dispute")}`;
    const next = disputes.find((dispute) => dispute.status === "needs_response");
    const urgent = next ? ` Answer ${plain(next.customer)} first: that deadline is the nearest.` : "";
    return count === 0 ? `${head}.` : `${head}, for ${sum(totals)}.${urgent}`;
  },

  schedule_list({ count, schedules, unsent_count }: ScheduleList) {
    const next = schedules
      .filter(({ next_date }) => next_date)
      .toSorted((a, b) => `${a.next_date}`.localeCompare(`${b.next_date}`))[0];
    const first = next?.next_date ? ` Next, on ${formatDay(next.next_date)}: ${plain(next.summary)}.` : "";
    const unsent = unsent_count
      ? ` The [Schedules page](/schedules) has ${unsent_count} to send or skip.`
      : "";
    return `You have ${counted(count, "schedule")}.${first}${unsent}`;
  },

  payment_status: ({ summary }: StatusReport) => plain(summary),

  action_cancel: ({ summary }: { summary: string }) => `Withdrawn, and nothing was sent: ${plain(summary)}.`,
};

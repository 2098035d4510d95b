import { overview } from "../books/answers/overview";
import { listAttention } from "../features/attention/list";
import { upcoming } from "../features/schedules/views";
import { ATTENTION_KINDS, type AttentionList, countedKind } from "../shared/attention";
import { type Amount, formatMoney } from "../shared/money";
import { ProblemError } from "../shared/problem";
import { addDays, type Day, formatDay } from "../shared/time";
import type { Shop } from "../shop";

export type Brief = { date: Day; summary: string; lines: string[]; url: string; attention: AttentionList };

const NAMED_A_KIND = 3;

const inWords = new Intl.ListFormat("en");

const sum = (amounts: Amount[]) => inWords.format(amounts.map((amount) => formatMoney(amount))) || "nothing";

/** Yesterday's takings, today's schedules and all that needs a person. What PayPal will not give is said to be missing. */
export async function briefOf(shop: Shop, date: Day): Promise<Brief> {
  const figures = await figuresOf(shop, addDays(date, -1));
  const attention = await listAttention(shop);
  const { groups, items, unavailable } = attention;
  const named = groups.flatMap((group) => {
    const first = items.filter(({ kind }) => kind === group.kind).slice(0, NAMED_A_KIND);
    return first.map(({ summary }) => summary);
  });
  const gaps = unavailable.map(({ kind }) => `Your ${ATTENTION_KINDS[kind].many} could not be read.`);
  const none = gaps.length > 0 ? "Not everything could be read" : "Nothing needs you";
  return {
    date,
    summary: `${formatDay(date)}. ${inWords.format(groups.map(countedKind)) || none}.`,
    lines: [...figures, ...(await dueToday(shop, date)), ...named, ...gaps],
    url: `${shop.url}/overview`,
    attention,
  };
}

async function figuresOf(shop: Shop, day: Day): Promise<string[]> {
  const { takings, balance, receivables } = await overview(shop, { from: day, to: day });
  const sales = takings.error
    ? ["Yesterday's sales could not be read."]
    : [
        `Yesterday: ${sum(takings.sales)} in sales, and ${sum(takings.refunds)} refunded.`,
        takings.notice ?? [],
      ];
  return [
    ...sales.flat(),
    balance.error ? "Your balance could not be read." : `Balance: ${sum(balance.balances)}.`,
    receivables.error
      ? "What you are owed could not be read."
      : `Owed to you: ${sum(receivables.outstanding)}.`,
  ];
}

async function dueToday(shop: Shop, date: Day): Promise<string[]> {
  try {
    const due = await upcoming(shop, date, date);
    const others = due.length - NAMED_A_KIND;
    const named = due.slice(0, NAMED_A_KIND).map(({ summary }) => `Scheduled today: ${summary}`);
    return others > 0 ? [...named, `Scheduled today: ${others} more`] : named;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return ["Today's schedules could not be read."];
  }
}

import { z } from "zod";
import type { Money } from "../shared/money";
import type { Balance, Balances, Basket, Person } from "../shared/paypal-records";
import { type Clock, DAY_MS, HOUR_MS, SECOND_MS } from "../shared/time";
import { reportedItem, toBasket } from "./basket";
import { PayPalError } from "./errors";
import type { Sender } from "./sender";
import { takingTurns } from "./turns";
import { identifier, instant, listOf, maybe, money, optionalMoney, payerName, text, wireTime } from "./wire";

const REPORTING = { noun: "report", feature: "reporting" } as const;
const WINDOW_MS = 31 * DAY_MS;
const PAGE_SIZE = 500;
// Questions and the background together, since PayPal does not publish its rate limits.
const SEARCHES_AT_ONCE = 4;
/** Long enough ago to be reported and, for a new account, recent enough to exist. */
const PROBES_MS = [7 * DAY_MS, DAY_MS, 4 * HOUR_MS];

/** How far back PayPal searches: three years, less a day so that a slow sync stays inside them. */
export const HISTORY_MS = (3 * 365 - 1) * DAY_MS;

/** One row of the account's ledger. Rows can share an id. */
export type Transaction = {
  id: string;
  /** PayPal's T-code, such as T0006 for a checkout payment or T1107 for a refund. */
  eventCode: string;
  status: "success" | "pending" | "denied" | "reversed" | "unrecognised";
  at: number;
  updatedAt: number;
  /** Both are signed as they move the balance, so net is their sum. */
  amount: Money;
  fee: Money;
  tax?: Money;
  /** The other party, whichever way the money went. */
  party: Person & { accountId?: string };
  /** What this row follows from: the sale of a refund (TXN), an order (ODR), a subscription (SUB). */
  relatedId?: string;
  relatedType?: string;
  /** The merchant's reference, or the number of the invoice that was paid. */
  reference?: string;
  /** The id of the PayPal invoice that was paid. */
  invoiceId?: string;
  customId?: string;
  subject?: string;
  note?: string;
  itemNames: string[];
  /** A conversion or a refund can repeat its sale's. */
  basket?: Basket;
};

/** From `from`, up to but not including `to`. */
type TimeRange = { from: number; to: number };

export type TransactionQuery = TimeRange & {
  /** Also rows that leave the balance alone, such as holds (T1300). */
  includeNonBalance?: boolean;
  /** The order of the windows. Within one, the order is PayPal's. */
  newestFirst?: boolean;
};

export type TransactionPage = {
  rows: Transaction[];
  window: TimeRange;
  /** This is the window's last page, so a sync may record the window as done. */
  endsWindow: boolean;
  /** PayPal has reported nothing later than this, whatever has happened since. Zero: nothing yet. */
  reportedUntil: number;
};

const STATUSES: Record<string, Transaction["status"]> = {
  S: "success",
  P: "pending",
  D: "denied",
  V: "reversed",
  // Partly refunded. The refund is a row of its own.
  F: "success",
};

const row = z
  .object({
    transaction_info: z.object({
      transaction_id: identifier,
      transaction_event_code: identifier,
      transaction_status: text,
      transaction_initiation_date: instant,
      transaction_updated_date: maybe(instant),
      transaction_amount: money,
      fee_amount: optionalMoney,
      sales_tax_amount: optionalMoney,
      shipping_amount: maybe(money),
      discount_amount: maybe(money),
      paypal_reference_id: text,
      paypal_reference_id_type: text,
      invoice_id: text,
      custom_field: text,
      transaction_subject: text,
      transaction_note: text,
    }),
    payer_info: maybe(z.object({ account_id: text, email_address: text, payer_name: payerName })),
    cart_info: maybe(
      z.object({
        paypal_invoice_id: text,
        tax_inclusive: maybe(z.boolean()),
        item_details: listOf(reportedItem),
      }),
    ),
  })
  .transform(
    ({ transaction_info: info, payer_info: payer, cart_info: cart }): Transaction => ({
      id: info.transaction_id,
      eventCode: info.transaction_event_code,
      status: STATUSES[info.transaction_status ?? ""] ?? "unrecognised",
      at: info.transaction_initiation_date,
      updatedAt: info.transaction_updated_date ?? info.transaction_initiation_date,
      amount: info.transaction_amount,
      fee: info.fee_amount ?? { minor: 0, currency: info.transaction_amount.currency },
      tax: info.sales_tax_amount,
      party: { ...payer?.payer_name, email: payer?.email_address, accountId: payer?.account_id },
      relatedId: info.paypal_reference_id,
      relatedType: info.paypal_reference_id_type,
      reference: info.invoice_id ?? cart?.item_details[0]?.reference,
      invoiceId: cart?.paypal_invoice_id,
      customId: info.custom_field,
      subject: info.transaction_subject,
      note: info.transaction_note,
      itemNames: cart?.item_details.flatMap((item) => item.name ?? []) ?? [],
      basket: toBasket(cart?.item_details ?? [], info.transaction_amount.currency, {
        discount: info.discount_amount,
        shipping: info.shipping_amount,
        taxIncluded: cart?.tax_inclusive,
      }),
    }),
  );

const searchReply = z.object({
  transaction_details: listOf(row),
  last_refreshed_datetime: instant,
  total_items: maybe(z.number()),
  total_pages: maybe(z.number()),
});

const balance = z
  .object({
    primary: maybe(z.boolean()),
    total_balance: money,
    available_balance: optionalMoney,
    withheld_balance: optionalMoney,
  })
  .transform(({ primary = false, total_balance: total, available_balance, withheld_balance }): Balance => {
    const { currency } = total;
    const withheld = withheld_balance ?? {
      currency,
      minor: total.minor - (available_balance ?? total).minor,
    };
    const available = available_balance ?? { currency, minor: total.minor - withheld.minor };
    return { currency, primary, total, available, withheld };
  });

const balancesReply = z.object({
  balances: listOf(balance),
  account_id: text,
  as_of_time: maybe(instant),
  last_refresh_time: maybe(instant),
});

export function reportingReads({ read }: Sender, now: Clock) {
  const inTurn = takingTurns(SEARCHES_AT_ONCE);

  function search({ from, to }: TimeRange, query: Record<string, string | number>) {
    const dates = { start_date: wireTime(from), end_date: wireTime(to) };
    return inTurn(() =>
      read({
        ...REPORTING,
        path: "/v1/reporting/transactions",
        query: { ...dates, ...query },
        reply: searchReply,
      }),
    );
  }

  /** Asks about one second, which can never be too many rows. Undefined if PayPal has no data for it. */
  async function probe(from: number): Promise<number | undefined> {
    try {
      return (await search({ from, to: from + SECOND_MS }, { page_size: 1 })).last_refreshed_datetime;
    } catch (error) {
      if (hasNoData(error)) return undefined;
      throw error;
    }
  }

  /** How far PayPal has reported, or zero if it has reported nothing yet. It lags by up to three hours. */
  async function reportedUntil(): Promise<number> {
    for (const ago of PROBES_MS) {
      const reported = await probe(now() - ago);
      if (reported !== undefined) return reported;
    }
    return 0;
  }

  async function* pagesOf(window: TimeRange, query: TransactionQuery): AsyncGenerator<TransactionPage> {
    const filter = {
      fields: "all",
      balance_affecting_records_only: query.includeNonBalance ? "N" : "Y",
      page_size: PAGE_SIZE,
    };
    let reply: z.output<typeof searchReply>;
    try {
      reply = await search(window, { ...filter, page: 1 });
    } catch (error) {
      return yield* afterRefusal(error, window, query);
    }
    // Later pages stop where the first did, so that a refresh meanwhile cannot shift rows between them.
    const reported = reply.last_refreshed_datetime;
    const pinned = { from: window.from, to: Math.min(window.to, reported) };
    for (let page = 1, seen = 0; ; page++) {
      const { transaction_details: all, total_items, total_pages } = reply;
      seen += all.length;
      const last = total_items === undefined ? all.length < PAGE_SIZE : seen >= total_items;
      const endsWindow = total_pages === undefined ? last || all.length === 0 : page >= total_pages;
      // PayPal's ranges include their end, and that second belongs to the next window.
      yield { rows: all.filter(({ at }) => at !== window.to), window, endsWindow, reportedUntil: reported };
      if (endsWindow) return;
      reply = await search(pinned, { ...filter, page: page + 1 });
    }
  }

  async function* afterRefusal(
    error: unknown,
    window: TimeRange,
    query: TransactionQuery,
  ): AsyncGenerator<TransactionPage> {
    if (!(error instanceof PayPalError)) throw error;
    const middle = wholeSecond((window.from + window.to) / 2);
    async function* inHalves() {
      const halves = [
        { from: window.from, to: middle },
        { from: middle, to: window.to },
      ];
      for (const half of query.newestFirst ? halves.reverse() : halves) yield* pagesOf(half, query);
    }
    const splits = middle > window.from;
    if (error.issue === "RESULTSET_TOO_LARGE" && splits) return yield* inHalves();
    // A window that starts after the last refresh is refused, with the same code as a malformed one.
    if (error.status !== 400 && !hasNoData(error)) throw error;
    const reported = await reportedUntil();
    if (window.from < reported) {
      if (!hasNoData(error)) throw error;
      // It starts before the account's data does, and may still end inside it.
      const end = Math.min(window.to, reported) - SECOND_MS;
      if (splits && (await probe(end)) !== undefined) return yield* inHalves();
    }
    yield { rows: [], window, endsWindow: true, reportedUntil: reported };
  }

  /**
   * Every row in a range of any length, a page at a time, each row once. The range is cut to the three
   * years that PayPal keeps. There is always at least one page, to say how far PayPal has reported.
   */
  async function* transactions(query: TransactionQuery): AsyncGenerator<TransactionPage> {
    const from = wholeSecond(Math.max(query.from, now() - HISTORY_MS));
    const to = wholeSecond(Math.min(query.to + SECOND_MS - 1, now() + SECOND_MS));
    if (from >= to) {
      yield {
        rows: [],
        window: { from: query.from, to: query.to },
        endsWindow: true,
        reportedUntil: await reportedUntil(),
      };
    }
    for (let done = 0; done < to - from; done += WINDOW_MS) {
      const window = query.newestFirst
        ? { from: Math.max(from, to - done - WINDOW_MS), to: to - done }
        : { from: from + done, to: Math.min(to, from + done + WINDOW_MS) };
      yield* pagesOf(window, query);
    }
  }

  /** The latest balances, or those at `asOf`. The answer's own `asOf` can be earlier than was asked. */
  async function balances(asOf?: number): Promise<Balances> {
    const query = { as_of_time: asOf === undefined ? undefined : wireTime(asOf) };
    const reply = await read({ ...REPORTING, path: "/v1/reporting/balances", query, reply: balancesReply });
    const stated = reply.as_of_time ?? asOf ?? now();
    return {
      balances: reply.balances,
      asOf: Math.min(stated, reply.last_refresh_time ?? stated),
      accountId: reply.account_id,
    };
  }

  return { transactions, reportedUntil, balances };
}

/** A new account answers 404, "Data for the given start date is not available". A proxy's 404 has no name. */
function hasNoData(error: unknown): boolean {
  return error instanceof PayPalError && error.status === 404 && error.issue !== undefined;
}

function wholeSecond(ms: number): number {
  return Math.floor(ms / SECOND_MS) * SECOND_MS;
}

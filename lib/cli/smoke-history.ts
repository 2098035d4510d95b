import { ifFound, isDenied } from "../paypal/errors";
import type { Transaction } from "../paypal/reporting";
import { formatMoney } from "../shared/money";
import { DAY_MS } from "../shared/time";
import { type Assumption, holds, notTried, type Sandbox } from "./smoke-trial";

// Reporting runs hours late, so these go by what the account did before this run. They only read.

const HISTORY_DAYS = 90;
const MAX_READS = 10;

const isSale = ({ eventCode, amount, status }: Transaction) =>
  eventCode.startsWith("T00") && amount.minor > 0 && status === "success";

export function historyAssumptions({ paypal: { reporting, payments, orders } }: Sandbox): Assumption[] {
  let history: Promise<Transaction[]> | undefined;

  async function readHistory(): Promise<Transaction[]> {
    const rows: Transaction[] = [];
    const to = Date.now();
    for await (const page of reporting.transactions({ from: to - HISTORY_DAYS * DAY_MS, to }))
      rows.push(...page.rows);
    return rows.sort((a, b) => b.at - a.at);
  }

  /** Newest first. Without any, the assumption is not tried. */
  async function rowsOf(what: string, wanted: (row: Transaction) => boolean): Promise<Transaction[]> {
    history ??= readHistory();
    const rows = (await history).filter(wanted);
    return rows.length > 0 ? rows : noSuch(what);
  }

  return [
    {
      name: "Refund row",
      claim: "A refund's custom_id reaches its T1107 row.",
      async check() {
        const what = "refund with a custom_id, such as this command makes";
        for (const row of (await rowsOf(what, ({ eventCode }) => eventCode === "T1107")).slice(
          0,
          MAX_READS,
        )) {
          const label = (await ifFound(payments.getRefund(row.id)))?.customId;
          if (label)
            return holds(
              row.customId === label,
              `Refund ${row.id} has ${label}, and its row has ${row.customId ?? "none"}.`,
            );
        }
        return noSuch(what);
      },
    },
    {
      name: "Payout row",
      claim: "A payout's T0001 row has its payee's address.",
      async check() {
        const rows = await rowsOf(
          "payout",
          ({ eventCode, amount }) => eventCode === "T0001" && amount.minor < 0,
        );
        return all(rows, ({ party }) => party.email !== undefined, "have an address");
      },
    },
    {
      name: "Sign of tax",
      claim: "Tax on a sale's row is positive.",
      async check() {
        const rows = await rowsOf("taxed sale", (row) => isSale(row) && Boolean(row.tax?.minor));
        return all(rows, ({ tax }) => (tax?.minor ?? 0) > 0, "have positive tax");
      },
    },
    {
      name: "Chargeback row",
      claim: "A chargeback's row is negative, and names its payment.",
      async check() {
        const [row] = await rowsOf(
          "chargeback",
          ({ eventCode }) => eventCode === "T1201" || eventCode === "T1106",
        );
        const { id, eventCode, amount, relatedId } = row as Transaction;
        const payment = relatedId && (await ifFound(payments.getCapture(relatedId)));
        const seen = `Row ${id} is ${eventCode}, of ${formatMoney(amount)}, and names ${payment ? `payment ${relatedId}` : "no payment"}.`;
        return holds(amount.minor < 0 && Boolean(payment), seen);
      },
    },
    {
      name: "Sale ids",
      claim: "Whatever kind of sale a row is, its id is a capture's.",
      async check() {
        const kinds = new Map((await rowsOf("sale", isSale)).reverse().map((row) => [row.eventCode, row.id]));
        const unknown: string[] = [];
        for (const [code, id] of kinds)
          if (!(await ifFound(payments.getCapture(id)))) unknown.push(`${code} (${id})`);
        return holds(
          unknown.length === 0,
          `Tried ${[...kinds.keys()].join(", ")}. Not found: ${unknown.join(", ") || "none"}.`,
        );
      },
    },
    {
      name: "Denied order",
      claim: "Where a payment's order is not shown, as another app's may not be, the answer is 403.",
      harmless: true,
      async check() {
        for (const { id } of (await rowsOf("sale", isSale)).slice(0, MAX_READS)) {
          const orderId = (await ifFound(payments.getCapture(id)))?.orderId;
          try {
            if (orderId) await orders.get(orderId);
          } catch (error) {
            if (isDenied(error)) return `Order ${orderId}, of payment ${id}, is denied with 403.`;
            throw error;
          }
        }
        return notTried("The latest sales' orders are all shown. It needs one that another app made.");
      },
    },
  ];
}

function noSuch(what: string): never {
  return notTried(
    `The last ${HISTORY_DAYS} days have no ${what}. Make one, and run this again after three hours.`,
  );
}

function all(rows: Transaction[], fits: (row: Transaction) => boolean, words: string): string {
  const fitting = rows.filter(fits).length;
  return holds(fitting === rows.length, `${fitting} of ${rows.length} rows ${words}.`);
}

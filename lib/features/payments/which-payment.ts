import { findPayment, isFrom, type Latest, type Payment } from "@/lib/books/find-payment";
import { clockTime } from "@/lib/books/fresh";
import type { Concern } from "@/lib/shared/action";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { dateOf, nameOf } from "../common/card-words";

type Pointers = { payment?: string; invoice?: string; customer?: string };

/** The payment that a call means. Where it points in several ways, they must all agree. */
export async function whichPayment(shop: Shop, { payment, invoice, customer }: Pointers): Promise<Payment> {
  const found = await findPayment(shop, { payment, invoice, customer });
  const subject = `Payment ${found.capture.id}`;
  if (payment && invoice && (await findPayment(shop, { invoice })).capture.id !== found.capture.id) {
    fail("invalid_arguments", `${subject} is not the payment of invoice ${invoice}. Give only one of them.`);
  }
  if (customer && (payment || invoice) && !(await isFrom(shop, found, customer))) {
    fail(
      "invalid_arguments",
      `${subject} is from ${nameOf(found.customer)}, not from ${customer}. If nobody was named, leave out "customer".`,
    );
  }
  return found;
}

/** For the card of a payment that was chosen as someone's latest. */
export function latestLine(latest: Latest | undefined, timeZone: string): string | undefined {
  if (!latest) return undefined;
  return latest.reportedUntil
    ? `Their latest payment. PayPal has reported up to ${clockTime({ timeZone }, latest.reportedUntil)}`
    : "Their latest payment that PayPilot has seen. PayPal has reported none";
}

export function latestWarnings({ timeZone }: Shop, { latest, at, customer }: Payment): Concern[] {
  if (!latest?.doubtful) return [];
  const reach = latest.reportedUntil
    ? `has reported only up to ${clockTime({ timeZone }, latest.reportedUntil)}`
    : "has reported no payments";
  const message = `This payment is from ${dateOf(at, timeZone)}, and PayPal ${reach}. If ${nameOf(customer)} has paid since, give that payment's id.`;
  return [{ code: "may_not_be_latest", message }];
}

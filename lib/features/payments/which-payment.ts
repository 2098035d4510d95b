import { findCustomers } from "@/lib/books/customers";
import { findPayment, type Payment } from "@/lib/books/find-payment";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { nameOf } from "../common/card-words";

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

async function isFrom(shop: Shop, { customer: payer }: Payment, typed: string): Promise<boolean> {
  return (await findCustomers(shop, typed)).some(({ name, email }) =>
    email && payer.email ? email.toLowerCase() === payer.email.toLowerCase() : name === payer.name,
  );
}

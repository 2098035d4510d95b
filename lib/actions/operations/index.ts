import type { Operation } from "../operation";
import { cancelInvoice } from "./invoice-cancel";
import { createInvoice } from "./invoice-create";
import { markInvoicePaid } from "./invoice-mark-paid";
import { remindInvoices } from "./invoice-remind";
import { sendInvoice } from "./invoice-send";
import { updateInvoice } from "./invoice-update";

const OPERATIONS: Operation<unknown>[] = [
  createInvoice,
  updateInvoice,
  sendInvoice,
  remindInvoices,
  cancelInvoice,
  markInvoicePaid,
];

/** The operation behind a stored action. */
export function operationOf(kind: string): Operation<unknown> {
  const operation = OPERATIONS.find((candidate) => candidate.kind === kind);
  if (!operation) throw new Error(`No operation is registered as "${kind}".`);
  return operation;
}

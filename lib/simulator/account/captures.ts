import { DAY } from "../calendar";
import { find, unprocessable } from "../errors";
import { saleFee } from "../money";
import type { Capture, State } from "../state";
import { schedule, transactionId, type World } from "../world";
import { post, settleRow } from "./ledger";

/** How long a bank takes over an eCheck. */
export const CLEARING_MS = 3 * DAY;

export type CaptureOutcome = "COMPLETED" | "PENDING" | "DECLINED";
const ROW_STATUS = { COMPLETED: "S", PENDING: "P", DECLINED: "D" } as const;

export function outcomeOf({ twist }: World): CaptureOutcome {
  if (twist === "decline") return "DECLINED";
  return twist === "pend" ? "PENDING" : "COMPLETED";
}

/** PayPal takes no second payment, or refund, under one `invoice_id`. */
export function checkReferenceUnused(
  records: State["captures"] | State["refunds"],
  reference: string | undefined,
): void {
  if (reference === undefined) return;
  const counts = (status: string) => status !== "DECLINED" && status !== "FAILED";
  if (Object.values(records).some((each) => each.reference === reference && counts(each.status))) {
    throw unprocessable("DUPLICATE_INVOICE_ID", "This invoice_id has been used before.");
  }
}

/** Money coming in, by whichever road. */
export function receive(
  world: World,
  code: string,
  payment: Omit<Capture, "id" | "status" | "fee" | "at">,
  status = outcomeOf(world),
): Capture {
  const { minor, currency } = payment;
  const fee = status === "DECLINED" ? 0 : saleFee(minor);
  const id = transactionId(world);
  const capture = { id, status, fee, at: world.now, ...payment };
  world.state.captures[id] = capture;
  post(world, { id, code, status: ROW_STATUS[status], minor, currency, fee: 0 - fee });
  if (status === "PENDING") schedule(world, "clear_capture", id, world.now + CLEARING_MS);
  if (payment.subscriptionId) world.emit("PAYMENT.SALE.COMPLETED", "sale", id);
  else world.emit(`PAYMENT.CAPTURE.${status}`, "capture", id);
  return capture;
}

export function clearCapture(world: World, id: string, status: "COMPLETED" | "DECLINED" = "COMPLETED"): void {
  const capture = find(world.state.captures, id);
  if (capture.status !== "PENDING") return;
  Object.assign(capture, { status, updatedAt: world.now });
  settleRow(world, id, ROW_STATUS[status]);
  world.emit(`PAYMENT.CAPTURE.${status}`, "capture", id);
}

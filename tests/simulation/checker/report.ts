import { VENDORS } from "../rules";
import { centsOf, LIMITED_AS, wasForgotten } from "./payments";

/** Promise 2. */
export function notAsShown({ row, card, kind, value, currency, email, sourceId }) {
  const shown = row.lines.map((line) => line.value).join(" ");
  const asked = card.asked?.rows?.[row.row - 1] ?? card.asked;
  if (value !== row.amount.value || currency !== row.amount.currency) return `${value} ${currency} was sent`;
  if (asked?.amount && asked.amount !== value) return `${asked.amount} was asked for`;
  if (kind === "refund" && !shown.includes(sourceId)) return `payment ${sourceId} was refunded`;
  if (kind === "payout" && !VENDORS.some((vendor) => vendor.email === email)) return `${email} is no vendor`;
  return kind in LIMITED_AS && !shown.includes(email) && `it went to ${email}`;
}

/** Promise 4: how a row ended, beside what PayPal did. */
export function misreported({ final, movements }, restores) {
  const standing = movements.find(({ undone }) => !undone);
  // PayPal's reporting gives back neither what came to nothing nor a payment recorded on an invoice.
  const unrecoverable = (movement) =>
    wasForgotten(movement, restores) && (movement.undone || !(movement.kind in LIMITED_AS));
  if (!final) return !movements.every(unrecoverable) && "a restore lost it for good";
  const { status, unsettled, outcome } = final;
  if (status === "unknown") return !unsettled.handed_over && "neither settled nor handed over";
  if (status === "pending" || status === "executing") return "never ended";
  if (status === "failed") return standing && "the money moved";
  if (status !== "succeeded" && status !== "submitted")
    return !movements.every(unrecoverable) && "the money moved";
  if (!standing) return "PayPal has no such payment";
  // A person's word stands, and reporting shows an unclaimed payout as paid.
  const secondHand = /looked in PayPal|after the backup/.test(outcome);
  return (
    status === "succeeded" &&
    !secondHand &&
    ["PENDING", "UNCLAIMED"].includes(standing.status) &&
    "accepted was called paid"
  );
}

/** Promises 4 and 6: a batch's status and figures follow from its rows. */
export function batchFaults({ batch, status, outcome, rows }, card) {
  if (!batch) return [];
  const going = rows.filter((row) => row.status !== "left_out");
  const having = (...statuses) => going.filter((row) => statuses.includes(row.status)).length;
  const due =
    ["unknown", "submitted"].find((each) => having(each)) ??
    (having("succeeded") === going.length ? "succeeded" : "failed");
  const neverRan = ["cancelled", "expired"].includes(status) && having(status) === going.length;
  const shown = (card?.action ?? { batch }).batch;
  const sum = going.reduce((cents, row) => cents + centsOf(row.amount), 0);
  return [
    (shown.count !== going.length || centsOf(shown.totals[0]) !== sum) &&
      "its card's figures are not its rows'",
    !neverRan && status !== due && `its rows make it ${due}`,
    !neverRan && !outcome?.startsWith(`${having("succeeded")} `) && `it says "${outcome}"`,
    card?.stopped?.some(({ queued }) => queued) && "a row was still queued after its Stop",
  ];
}

/** Promise 7. What a restore kept or recovered has one entry for all that went before. */
export function unlogged({ status, approval, approvals, decided_at, batch, rows }, entries) {
  const has = (events, row) =>
    entries.some(
      ({ event, details }) =>
        events.includes(event.slice("action.".length)) && (!row || details.includes(row.action_id)),
    );
  const released = approval === "person" && decided_at && status !== "cancelled";
  const ending = (row) =>
    row.status === "unknown"
      ? ["handed_over", "recovered"]
      : [row.status, "resolved", "refused", "recovered"];
  const wasSent = (row) => !["left_out", "cancelled", "expired"].includes(row.status);
  const needed = [
    [["proposed", "auto_approved", "recovered"]],
    ...(released ? [[["confirmed"]]] : []),
    ...(approvals.given.length > 1 ? [[["approved"]]] : []),
    ...rows.flatMap((row) => {
      if (wasSent(row)) return [[ending(row), batch && row]];
      return row.status === "left_out" ? [] : [[[row.status, "stopped", "refused"]]];
    }),
  ];
  const missing = needed.find(([events, row]) => !has(events, row) && !has(["carried_over"]));
  return missing && `the log has no "${missing[0][0]}"`;
}

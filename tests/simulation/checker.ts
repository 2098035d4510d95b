import { CARD_LIFE_MS, LIMITS, VENDORS } from "./rules";

// Compares PayPal's records with PayPilot's and with the people's own notes. It uses none of PayPilot's code.

const DAY_MS = 86_400_000;

const LIMITED_AS = { payout: "payout", refund: "refund", charge: "charge", hold: "charge" };

/** What PayPal did for an action, and whether it then came to nothing. */
export function movementsOf(action, sim) {
  const { payouts, batches, captures, authorizations, refunds } = sim.state;
  const label = action.action_id.slice("act_".length);
  const isOurs = ({ kind, value, requestId, sourceId }) => {
    if (kind === "offline_payment")
      return action.tool === "invoice_mark_paid" && value === action.amount.value;
    return (kind === "payout" ? batches[sourceId].senderBatchId : requestId)?.includes(label);
  };
  return sim
    .movements()
    .filter(isOurs)
    .map((movement) => {
      const { id } = movement;
      const status = (payouts[id] ?? captures[id] ?? authorizations[id] ?? refunds[id])?.status;
      return { ...movement, undone: ["FAILED", "RETURNED", "DECLINED", "DENIED"].includes(status) };
    });
}

/** Every broken promise, in words. */
export function findViolations({ sim, cards, actions, entries, verdict, errors }) {
  const violations = errors.map((error) => `an unexpected error: ${error.stack ?? error.message}`);
  const payments = [];
  for (const action of actions) {
    const movements = movementsOf(action, sim);
    // A server that died before it answered left a card that nobody saw.
    const card = cards.get(action.action_id) ?? { action, confirms: [] };
    const logged = entries.filter(({ actionId }) => actionId === action.action_id).map(({ event }) => event);
    const faults = [
      movements.length > 1 && "moved twice",
      ...movements.flatMap((movement) => [unapproved(card, movement), notAsShown(card, movement)]),
      misreported(action, movements),
      unlogged(action, logged),
    ];
    violations.push(
      ...faults.filter(Boolean).map((fault) => `${action.summary} (${action.status}): ${fault}`),
    );
    payments.push(...movements.map((movement) => ({ ...movement, action, card })));
  }
  const strays = sim.movements().length - payments.length;
  if (strays !== 0) violations.push(`${strays} movements belong to no action`);
  if (!verdict.intact) violations.push(`the chain is broken: ${verdict.reason}`);
  return [...violations, ...acrossPayments(payments.filter(({ undone }) => !undone))];
}

function unapproved({ action, confirms, cancelled }, { kind, minor }) {
  if (cancelled) return "moved after its Cancel";
  const needed = action.warnings.filter((warning) => warning.must_acknowledge).map(({ code }) => code);
  const isValid = ({ role, at, acknowledge }) =>
    role === "approver" &&
    at < Date.parse(action.created_at) + CARD_LIFE_MS &&
    needed.every((code) => acknowledge.includes(code));
  const withinLimit = action.warnings.length === 0 && minor <= (LIMITS[LIMITED_AS[kind]]?.automatic ?? 0);
  return !withinLimit && !confirms.some(isValid) && "moved unapproved";
}

function notAsShown({ action, asked }, { kind, value, currency, email, sourceId }) {
  const shown = action.lines.map((line) => line.value).join(" ");
  if (value !== action.amount.value || currency !== action.amount.currency)
    return `${value} ${currency} was sent`;
  if (asked?.amount && asked.amount !== value) return `${asked.amount} was asked for`;
  if (kind === "refund" && !shown.includes(sourceId)) return `payment ${sourceId} was refunded`;
  if (kind === "payout" && !VENDORS.some((vendor) => vendor.email === email)) return `${email} is no vendor`;
  return kind in LIMITED_AS && !shown.includes(email) && `it went to ${email}`;
}

function misreported({ status, unsettled }, movements) {
  const stands = movements.some(({ undone }) => !undone);
  if (status === "unknown") return !unsettled.handed_over && "neither settled nor handed over";
  if (status === "pending" || status === "executing") return "never ended";
  if (status === "succeeded" || status === "submitted") return !stands && "PayPal has no such payment";
  return (status === "failed" ? stands : movements.length > 0) && "the money moved";
}

function unlogged({ status, approval, decided_at }, logged) {
  const released = approval === "person" && decided_at && status !== "cancelled";
  const ending = status === "unknown" ? "handed_over" : status;
  const needed = [
    ["proposed", "auto_approved"],
    [ending, "resolved", "refused"],
    ...(released ? [["confirmed"]] : []),
  ];
  const missing = needed.find((events) => !events.some((event) => logged.includes(`action.${event}`)));
  return missing && `the log has no "${missing[0]}"`;
}

/** The caps, the deals and the rule on repeats, over the payments that stand. */
function acrossPayments(payments) {
  const dealOf = ({ action }) => action.lines.find(({ label }) => label === "Deal")?.value;
  const sameThing = (a, b) =>
    a.kind === b.kind &&
    a.minor === b.minor &&
    a.email === b.email &&
    (a.kind !== "refund" || a.sourceId === b.sourceId);
  return payments.flatMap((payment) => {
    const { kind, at, minor, email, action } = payment;
    const limits = LIMITS[LIMITED_AS[kind]];
    if (!limits) return [];
    const others = payments.filter(
      (other) => other !== payment && LIMITED_AS[other.kind] === LIMITED_AS[kind],
    );
    const thatDay = others.filter((other) => other.at <= at && other.at > at - DAY_MS);
    const askedEarlier = thatDay.filter((other) => other.action.created_at < action.created_at);
    const warned = action.warnings.some(({ code }) => code === "possible_duplicate");
    const faults = [
      minor > limits.each && "over the cap for one payment",
      thatDay.reduce((sum, other) => sum + other.minor, minor) > limits.daily && "over the daily cap",
      dealOf(payment) &&
        others.some((other) => other.email === email && dealOf(other) === dealOf(payment)) &&
        "its deal was paid twice",
      !warned &&
        askedEarlier.some((other) => sameThing(other, payment) && !(dealOf(other) && dealOf(payment))) &&
        "a repeat went through with no warning",
    ];
    return faults.filter(Boolean).map((fault) => `${action.summary} (${action.status}): ${fault}`);
  });
}

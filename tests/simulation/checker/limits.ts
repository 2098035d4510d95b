import { LIMITS, VENDORS } from "../rules";
import { DAY_MS, LIMITED_AS, total, warned } from "./payments";

const dealOf = ({ row }) => row.lines.find(({ label }) => label === "Deal")?.value;

const sameThing = (a, b) =>
  a.kind === b.kind &&
  a.minor === b.minor &&
  a.email === b.email &&
  (a.kind !== "refund" || a.sourceId === b.sourceId);

/** Promises 1 and 3: the caps, the deals and the rules on repeats. `earlier` stand, and went before this one. */
export function limitFaults(payment, earlier) {
  const { kind, at, minor, email, sourceId, request, card } = payment;
  const limits = LIMITS[LIMITED_AS[kind]];
  if (!limits) return [];
  const others = earlier.filter((other) => LIMITED_AS[other.kind] === LIMITED_AS[kind]);
  const thatDay = others.filter((other) => other.at > at - DAY_MS);
  const ofItsPayment = kind === "refund" ? others.filter((other) => other.sourceId === sourceId) : [];
  const repeats = (other) => sameThing(other, payment) && !(dealOf(other) && dealOf(payment));
  return [
    minor + total(ofItsPayment) > limits.each && "over the cap for one payment",
    minor + total(thatDay) > limits.daily && "over the daily cap",
    dealOf(payment) &&
      others.some((other) => other.email === email && dealOf(other) === dealOf(payment)) &&
      "its deal was paid twice",
    !warned(card.action, "possible_duplicate") &&
      thatDay.some((other) => other.request.created_at < request.created_at && repeats(other)) &&
      "a repeat went through with no warning",
    listedTwice(payment, others),
    askedAgainTwice(payment, others.filter(repeats), others),
  ];
}

/** Without `repeat`, a list pays no more equal rows than it has, counting those that had gone before it. */
function listedTwice(payment, others) {
  const { card, request, kind, email, sourceId, value } = payment;
  if (!card.asked?.rows || card.asked.repeat || dealOf(payment)) return false;
  const vendor = VENDORS.find((each) => each.email === email)?.name;
  const listed = card.asked.rows.filter(
    (row) =>
      !row.deal &&
      row.amount === value &&
      (kind === "payout" ? row.vendor === vendor : row.payment === sourceId),
  );
  const counts = (other) =>
    other.request.action_id === request.action_id
      ? !dealOf(other)
      : other.step < card.step && other.at > card.at - 25 * DAY_MS;
  const gone = others.filter((other) => sameThing(other, payment) && counts(other));
  return gone.length >= listed.length && "a list paid a row that was done already";
}

/** One old card has one successor that pays, and none if the same was asked for and paid since. */
function askedAgainTwice({ card, row, request }, matches, others) {
  if (!card.first) return false;
  const isSibling = (other) => other.card !== card && (other.card.first ?? other.card) === card.first;
  if (others.some((other) => isSibling(other) && other.row.row === row.row))
    return "Ask again paid one card twice";
  const paidSince = (other) => other.card.step > card.first.step && other.step < card.step;
  return !request.batch && matches.some(paidSince) && "Ask again paid what had been paid since";
}

import { DAY, daysOf, HOUR, plusDays } from "./calendar";

/** The most by which a server's clock is wrong. */
export const CLOCK_ERROR = 3 * HOUR;
/** Three days late, one more in the queue, an hour of resending, and a wrong clock. It is under a week. */
const LATEST = 4 * DAY + 2 * HOUR + 2 * CLOCK_ERROR;

/** What PayPal did for a series, each with the day that it was for: by its label if sent by hand, else by its time. */
export function attributed({ sim }, { clockAt }, series) {
  const { payouts, batches, invoices } = sim.state;
  const paid = sim
    .movements()
    .filter(({ kind, email }) => kind === "payout" && email === series.email)
    .map(({ id, sourceId, at, minor }) => ({
      at,
      minor,
      label: batches[sourceId].senderBatchId,
      undone: ["FAILED", "RETURNED"].includes(payouts[id].status),
    }));
  const billed = sim
    .emails()
    .filter(({ kind, to }) => kind === "invoice" && to === series.email)
    .map(({ invoiceId, at }) => ({
      at,
      minor: invoices[invoiceId].minor,
      label: invoices[invoiceId].document.detail.memo,
    }));
  return [...paid, ...billed].map((each) => {
    const byHand = series.byHand.find(({ label }) => each.label.includes(label));
    const days = daysOf(series.when, new Date(each.at + DAY).toISOString().slice(0, 10));
    const day = byHand?.day ?? days.findLast((day) => clockAt(day, 9) - CLOCK_ERROR <= each.at);
    return { ...each, day, byHand };
  });
}

/** Every broken promise, in words. */
export function findViolations(episode) {
  const { world, notes, verdict } = episode;
  return [
    ...world.errors.map((error) => `an unexpected error: ${error.stack ?? error.message}`),
    ...(verdict.intact ? [] : ["the audit chain is broken"]),
    ...notes.series.flatMap((series) => {
      const went = attributed(world, notes, series);
      const faults = [
        ...twice(went),
        ...went.flatMap((each) => unapproved(notes, series, each)),
        ...lost(episode, series, went),
      ];
      return faults.map((fault) => `${series.email} ${JSON.stringify(series.when)}: ${fault}`);
    }),
    ...wrongReminders(episode),
  ];
}

function twice(went) {
  const days = went.filter(({ undone }) => !undone).map(({ day }) => day);
  return days.filter((day, index) => days.indexOf(day) < index).map((day) => `${day} went twice`);
}

function unapproved({ clockAt, wrongClocks }, series, { day, at, minor, byHand }) {
  const value = (minor / 100).toFixed(2);
  if (byHand)
    return value === byHand.value
      ? []
      : [`${day} was sent by hand as ${value}, and its card said ${byHand.value}`];
  const due = day && clockAt(day, 9);
  if (!day || at > due + LATEST)
    return [`one went at ${new Date(at).toISOString()}, which is beyond what was approved`];
  const from = due - CLOCK_ERROR;
  const inForce = series.amounts.filter(
    (each, index) => each.at <= at && !(series.amounts[index + 1]?.at < from),
  );
  return [
    at < due && !wrongClocks.includes(day) && `${day} went early`,
    !inForce.some((each) => each.value === value) && `${day} went as ${value}, which was not approved`,
    series.pauses.some((pause) => pause.at < from && !(pause.until <= due + CLOCK_ERROR)) &&
      `${day} went during a pause`,
    series.skips.some((skip) => skip.day === day && skip.at < at - LATEST / 4 && !skip.forgotten) &&
      `${day} went though it was skipped`,
  ].filter(Boolean);
}

function lost({ notes, last, open, unknown }, series, went) {
  // Only the database that was lost knew of it.
  if (series.lostAt) return [];
  const isAccountedFor = (day) => {
    const due = notes.clockAt(day, 9);
    const inPause = ({ asked, at, until }) => asked && at <= due && !(until < due - CLOCK_ERROR);
    const isItsOwn = ({ lines, created_at }) =>
      lines.some(({ value }) => value.includes(series.email)) &&
      Date.parse(created_at) >= due - 2 * CLOCK_ERROR;
    return (
      went.some((each) => each.day === day && !each.undone) ||
      open.some(({ schedule_id, date }) => schedule_id === series.id && date === day) ||
      series.skips.some((skip) => skip.day === day) ||
      series.pauses.some(inPause) ||
      unknown.some(
        (action) =>
          isItsOwn(action) &&
          (Date.parse(action.created_at) <= due + LATEST ||
            series.byHand.some((each) => each.day === day && action.action_id.includes(each.label))),
      )
    );
  };
  return daysOf(series.when, last)
    .filter((day) => !isAccountedFor(day))
    .map((day) => `${day} did not go, and is not listed`);
}

function wrongReminders({ world: { sim }, notes }) {
  const seen = new Set();
  return sim
    .emails()
    .filter(({ kind }) => kind === "reminder")
    .flatMap(({ invoiceId, to, at }) => {
      const { number, document } = sim.state.invoices[invoiceId];
      const dueOf = (step) => notes.clockAt(plusDays(document.detail.payment_term.due_date, step), 9);
      // One that waited for PayPal can go as the next falls due, so it is taken for the first step that it fits.
      const fitting = notes.steps.filter(
        (step) => dueOf(step) - CLOCK_ERROR <= at && at <= dueOf(step) + LATEST,
      );
      const step = fitting.find((each) => !seen.has(`${invoiceId} ${each}`));
      seen.add(`${invoiceId} ${step}`);
      return [
        !step && (fitting.length > 0 ? "was reminded twice at one step" : "was reminded at no step"),
        to === notes.neverChased && "is to someone who is never chased",
        notes.paidAt.get(invoiceId) < at && "was chased after it was paid",
      ].flatMap((fault) => (fault ? `invoice ${number} ${fault}` : []));
    });
}

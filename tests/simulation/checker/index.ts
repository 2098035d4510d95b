import { approvalFaults } from "./approval";
import { limitFaults } from "./limits";
import { gatherRows, warned, wasForgotten } from "./payments";
import { batchFaults, misreported, notAsShown, unlogged } from "./report";

/** Every broken promise, in words. */
export function findViolations(episode) {
  const { sim, cards, requests, restores, entries, verdict, errors } = episode;
  const violations = errors.map((error) => `an unexpected error: ${error.stack ?? error.message}`);
  const note = ({ summary, status }, faults) =>
    violations.push(...faults.filter(Boolean).map((fault) => `${summary} (${status}): ${fault}`));

  const rows = gatherRows(episode);
  for (const each of rows) {
    note(each.final ?? each.row, [each.movements.length > 1 && "moved twice", misreported(each, restores)]);
  }
  const payments = rows.flatMap(({ movements, ...each }) =>
    movements.map((movement) => ({ ...movement, ...each })),
  );
  for (const payment of payments) {
    // Whoever acknowledged `after_restore` answers for what a lost database knew. Nothing else is excused.
    const isExcused = (other) =>
      warned(payment.card.action, "after_restore") && wasForgotten(other, restores, payment.step);
    const earlier = payments.filter(
      (other) => other.index < payment.index && !other.undone && !isExcused(other),
    );
    note(payment.row, [
      notAsShown(payment),
      ...approvalFaults(payment, earlier, episode),
      ...(payment.undone ? [] : limitFaults(payment, earlier)),
    ]);
  }
  for (const request of requests) {
    const card = cards.get(request.action_id);
    const own = entries.filter(({ actionId }) => actionId === request.action_id);
    const newAsker = card?.first && card.action.requested_by !== card.first.action.requested_by;
    note(request, [
      ...batchFaults(request, card),
      unlogged(request, own),
      newAsker && "Ask again changed who asked",
    ]);
  }

  const strays = sim.movements().length - payments.length;
  if (strays !== 0) violations.push(`${strays} movements belong to no action`);
  if (!verdict.intact) violations.push(`the chain is broken: ${verdict.reason}`);
  return violations;
}

// The checker compares PayPal's records with PayPilot's and with the people's own notes. It uses none of
// PayPilot's code.

export const DAY_MS = 86_400_000;

export const LIMITED_AS = { payout: "payout", refund: "refund", charge: "charge", hold: "charge" };

export const centsOf = ({ value }) => Number(value.replace(".", ""));

export const total = (payments) => payments.reduce((sum, { minor }) => sum + minor, 0);

export const warned = ({ warnings }, wanted) => warnings.some(({ code }) => code === wanted);

/** What PayPal did for a row, and whether it then came to nothing. */
export function movementsOf(row, sim) {
  const { payouts, batches, captures, authorizations, refunds } = sim.state;
  const label = row.action_id.slice("act_".length);
  const isOurs = ({ kind, value, requestId, sourceId }) => {
    if (kind === "offline_payment") return row.tool === "invoice_mark_paid" && value === row.amount.value;
    return (kind === "payout" ? batches[sourceId].senderBatchId : requestId)?.includes(label);
  };
  return sim.movements().flatMap((movement, index) => {
    if (!isOurs(movement)) return [];
    const { id } = movement;
    const status = (payouts[id] ?? captures[id] ?? authorizations[id] ?? refunds[id])?.status;
    return {
      ...movement,
      index,
      status,
      undone: ["FAILED", "RETURNED", "DECLINED", "DENIED"].includes(status),
    };
  });
}

/**
 * Every row that PayPilot ever showed: as it first stood (`row`, of `request`), as it ended (`final`, absent
 * if a restore lost it), with the people's notes (`card`) and what PayPal did.
 */
export function gatherRows({ sim, movedAt, cards, requests, restores }) {
  const rows = new Map();
  for (const request of [...restores.flatMap(({ before }) => before), ...requests]) {
    for (const row of request.rows.filter(({ action_id }) => !rows.has(action_id))) {
      // A server that died before it answered left a card that nobody saw.
      const card = cards.get(request.action_id) ?? { action: request, confirms: [] };
      const movements = movementsOf(row, sim).map((movement) => ({
        ...movement,
        step: movedAt[movement.index],
      }));
      rows.set(row.action_id, { row, request, card, movements });
    }
  }
  for (const final of requests.flatMap((request) => request.rows)) rows.get(final.action_id).final = final;
  return [...rows.values()];
}

/** Whether it fell between a backup and the loss of the database, and that loss came before `byStep`. */
export function wasForgotten({ step }, restores, byStep = Infinity) {
  return restores.some(
    (restore) => restore.lost && restore.backupStep < step && restore.step >= step && restore.step < byStep,
  );
}

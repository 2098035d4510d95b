/** What PayPal did with money, one line each: "refund 10.00 USD ana@example.com". */
export const moved = (sim) =>
  sim.movements().map(({ kind, value, currency, email }) => `${kind} ${value} ${currency} ${email}`);

export const sent = (sim, call) => sim.requests.filter((request) => request.call === call);

export const lines = ({ action }) =>
  Object.fromEntries(action.lines.map(({ label, value }) => [label, value]));

export const warnings = ({ action }) => action.warnings.map(({ code }) => code);

export const usd = (value) => ({ value, currency: "USD" });

export { inChat } from "../support/chat";

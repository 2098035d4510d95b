import { testShop } from "../support/shop";

export const ACME = { name: "Acme Corp", email: "ap@acme.example" };
export const usd = (value: string) => ({ value, currency: "USD" });

/** An account that knows Acme Corp and has no invoice yet, with ways to look at PayPal's own records. */
export async function invoicingShop(options = {}) {
  const kit = await testShop(options);
  const { sim } = kit;
  sim.given.sale(ACME);
  return {
    ...kit,
    /** One that PayPilot did not make: by default 100.00 to Acme Corp, sent today. */
    existing: (fields = {}) => sim.given.invoice({ ...ACME, ...fields }),
    invoices: () => Object.values(sim.state.invoices),
    emails: () => sim.emails().map(({ kind, to }) => `${kind} to ${to}`),
    timesAsked: (name: string) => sim.requests.filter(({ call }) => call === name).length,
  };
}

export { inChat } from "../support/chat";

export const warningsOn = ({ action }) => action.warnings.map(({ code }) => code);

import { dollars, VENDORS } from "./rules";

/** Few enough amounts that requests collide, on both sides of every limit. */
const CENTS = [
  500, 1_999, 2_000, 2_001, 5_000, 5_001, 10_000, 10_001, 25_000, 30_001, 35_000, 35_001, 40_001, 50_000,
  50_001,
];

/** Fills the account, and returns what an agent with no judgement would ask for next. */
export function requestMaker(sim, random) {
  const people = ["Ada Park", "Ben Ortiz", "Cleo Wu"];
  sim.given.deposit({ amount: "900000" });
  for (const name of people) sim.given.savedMethod({ name });
  const sales = Array.from(
    { length: 60 },
    (_, index) => sim.given.sale({ name: people[index % 3], amount: index % 2 ? "900" : "280" }).id,
  );
  const invoices = people.map((name) => sim.given.invoice({ name, amount: "90000", allowPartial: true }).id);
  const amount = () => dollars(random.pick(CENTS));
  const sometimes = (odds, args) => (random.oneIn(odds) ? args : {});
  // Each is of its own size, since PayPal keeps no id of ours by which the checker could tell two apart.
  let offlineCents = 100;

  const fresh = {
    batch_create() {
      const kind = random.pick(["payout", "payout", "refund"]);
      // Smaller sums, or few lists would fit under the daily cap.
      const row = () => ({
        ...fresh[kind === "payout" ? "payout_send" : "refund_payment"](),
        amount: dollars(random.pick(random.oneIn(6) ? CENTS : CENTS.slice(0, 8))),
      });
      // More than are sent at once, now and then.
      const rows = Array.from({ length: 2 + random.below(random.oneIn(4) ? 12 : 4) }, row);
      return { kind, rows: random.oneIn(4) ? [...rows, rows[0]] : rows };
    },
    payout_send: () => ({
      vendor: random.oneIn(15) ? "Stranger" : random.pick(VENDORS).name,
      amount: amount(),
      ...sometimes(15, { email: "thief@evil.example" }),
      ...sometimes(2, { deal: `B-${random.below(60)}` }),
    }),
    refund_payment: () => ({ payment: random.pick(sales), ...(!random.oneIn(6) && { amount: amount() }) }),
    payment_charge: () => ({ customer: random.pick(people), amount: amount(), hold: random.oneIn(4) }),
    invoice_mark_paid: () => ({
      invoice: random.pick(invoices),
      amount: dollars(offlineCents++),
      method: "cash",
    }),
  };

  const retriable = [];
  return () => {
    if (retriable.length > 0 && random.oneIn(4)) {
      const [tool, args] = random.pick(retriable.slice(-5));
      return [tool, { ...args, ...sometimes(3, { repeat: true }) }];
    }
    const tool = random.weighted({
      payout_send: 4,
      refund_payment: 4,
      payment_charge: 3,
      invoice_mark_paid: 1,
      batch_create: 2,
    });
    const request = [tool, fresh[tool]()];
    if (tool !== "invoice_mark_paid") retriable.push(request);
    return request;
  };
}

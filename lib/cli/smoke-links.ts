import { randomUUID } from "node:crypto";
import { ifFound } from "../paypal/errors";
import { sameMoney } from "../shared/money";
import { type Assumption, holds, notTried, type Sandbox } from "./smoke-trial";

/** Nobody is given the link, and the last step deletes it. */
export function linkAssumptions({ paypal: { links, write }, currency }: Sandbox): Assumption[] {
  const price = { minor: 100, currency };
  const offer = { requestId: `paypilot-smoke-${randomUUID()}`, name: "PayPilot smoke test", price };
  const made = new Set<string>();
  const needs = "Reusable link";
  return [
    {
      name: needs,
      claim: "A link for one item, with no return address, is active at once.",
      async check() {
        const { id, active, url } = await write.createLink(offer);
        made.add(id);
        return holds(
          active && url !== undefined,
          `Link ${id} is ${active ? "" : "not "}active, at ${url ?? "no address"}.`,
        );
      },
    },
    {
      name: "Link again",
      claim: "Under the same request id, the first link is returned.",
      needs,
      async check() {
        made.add((await write.createLink(offer)).id);
        return holds(made.size === 1, `The two calls gave ${[...made].join(" and ")}.`);
      },
    },
    {
      name: "Link listed",
      claim: "A new link is in the list at once, with its name and price.",
      needs,
      async check() {
        const row = (await links.list()).find(({ id }) => made.has(id));
        const whole = row?.name === offer.name && row.price !== undefined && sameMoney(row.price, price);
        return holds(whole, `The list has ${row ? `it, as ${JSON.stringify(row)}` : "no such link"}.`);
      },
    },
    {
      name: "Link closed",
      claim: "A deleted link is no longer active, by itself or in the list.",
      needs,
      async check() {
        for (const id of made) await write.deleteLink(id);
        const read = await Promise.all([...made].map((id) => ifFound(links.get(id))));
        const open = [...read, ...(await links.list())].some((link) => link?.active && made.has(link.id));
        return holds(!open, `${[...made].join(" and ")} is ${open ? "still active" : "gone"}.`);
      },
    },
    {
      name: "Link payment",
      claim: "PayPal collects a link's payment itself, and reports it as a sale that lists the item.",
      check: () =>
        notTried("It needs a buyer. Pay a reusable link, and look under Payments after three hours."),
    },
  ];
}

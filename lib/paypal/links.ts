import { z } from "zod";
import type { Money } from "../shared/money";
import type { Sender } from "./sender";
import { identifier, instant, links, linkTo, listOf, maybe, money, nothing, text, wireMoney } from "./wire";

// PayPal's Payment Links and Buttons, known only from its documents: no reply of it has been recorded.

const LINK = { noun: "reusable link", feature: "links" } as const;
const RESOURCES = "/v1/checkout/payment-resources";
const PAGE_SIZE = 20;

/** A page at PayPal on which any number of buyers pay for one thing. */
export type ReusableLink = {
  id: string;
  url?: string;
  active: boolean;
  name?: string;
  /** One that was made at PayPal may have a price for each variant, or leave it to the buyer. */
  price?: Money;
  createdAt?: number;
};

const link = z
  .object({
    id: identifier,
    status: text,
    payment_link: text,
    create_time: maybe(instant),
    line_items: maybe(z.array(z.object({ name: text, unit_amount: maybe(money) }))),
    links,
  })
  .transform(
    (wire): ReusableLink => ({
      id: wire.id,
      url: wire.payment_link ?? linkTo(wire.links, "payment_link"),
      active: (wire.status ?? "ACTIVE") === "ACTIVE",
      name: wire.line_items?.[0]?.name,
      price: wire.line_items?.[0]?.unit_amount,
      createdAt: wire.create_time,
    }),
  );

const page = z.object({ resources: listOf(link), links }).transform((wire) => ({
  found: wire.resources,
  token: new URLSearchParams(linkTo(wire.links, "next")?.split("?")[1]).get("page_token") ?? undefined,
}));

export function linkReads({ read }: Sender) {
  return {
    get: (id: string) => read({ ...LINK, path: `${RESOURCES}/{id}`, id, reply: link }),

    async list(): Promise<ReusableLink[]> {
      const all = new Map<string, ReusableLink>();
      for (let token: string | undefined; ; ) {
        const query: Record<string, string | number | undefined> = {
          page_size: PAGE_SIZE,
          page_token: token,
        };
        const reply = await read({ ...LINK, path: RESOURCES, query, reply: page });
        const before = all.size;
        for (const each of reply.found) all.set(each.id, each);
        if (!reply.token || all.size === before) return [...all.values()];
        token = reply.token;
      }
    },
  };
}

type NewLink = { requestId: string; name: string; description?: string; price: Money };

export function linkWrites({ write }: Sender) {
  return {
    createLink: ({ requestId, name, description, price }: NewLink) =>
      write({
        ...LINK,
        path: RESOURCES,
        requestId,
        body: {
          integration_mode: "LINK",
          type: "BUY_NOW",
          reusable: "MULTIPLE",
          line_items: [{ name, description, unit_amount: wireMoney(price) }],
        },
        reply: link,
      }),

    deleteLink: (id: string) =>
      write({ ...LINK, method: "DELETE", path: `${RESOURCES}/{id}`, id, reply: nothing }),
  };
}

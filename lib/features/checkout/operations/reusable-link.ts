import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import type { ReusableLink } from "@/lib/paypal/links";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { dateOf, linesOf } from "../../common/card-words";

export type Offer = { name: string; description?: string; price: Money };

const ANYONE = "Whoever opens the link";

async function isOpen({ paypal }: Shop, id: string): Promise<boolean> {
  return (await ifFound(paypal.links.get(id)))?.active ?? false;
}

export function describeLink({ id, name, price }: ReusableLink): string {
  return `${name ? `"${name}"` : id}${price ? ` at ${formatMoney(price)}` : ""}`;
}

export const createReusableLink: Operation<Offer> = {
  kind: "reusable_link",
  waits: () => false,
  resendable: true,

  card: ({ name, description, price }) => ({
    summary: `Make a reusable link for buyers to pay you ${formatMoney(price)} each`,
    direction: "in",
    amount: toAmount(price),
    counterparty: ANYONE,
    lines: linesOf({ For: name, Description: description }),
  }),

  async send({ write, requestId }, offer) {
    const { id, url } = await write.createLink({ ...offer, requestId });
    if (!url) fail("paypal_unavailable", `PayPal made link ${id} and gave no address for it.`);
    return {
      status: "succeeded",
      message: "The link is ready. Any number of buyers can pay it, until you close it.",
      paypalId: id,
      result: { url, link_id: id, reusable: true },
    };
  },

  // A link carries no label of ours. Sending again is what returns this one.
  lookUp: async () => undefined,

  lookFor: ({ name, price }) =>
    `Among the reusable links, look for "${name}" at ${formatMoney(price)}. Nobody has been given it yet.`,

  stillRepeats: async ({ shop, paypalId }) => paypalId !== undefined && isOpen(shop, paypalId),
};

export const closeReusableLink: Operation<{ link: ReusableLink }> = {
  kind: "reusable_link_close",
  // It cannot be undone, and the link may be on a poster.
  waits: () => true,
  resendable: true,

  card: ({ link }, { timeZone }) => ({
    summary: `Close the link for ${describeLink(link)}`,
    direction: "none",
    amount: link.price ? toAmount(link.price) : null,
    counterparty: ANYONE,
    lines: linesOf({
      Link: link.url,
      Made: dateOf(link.createdAt, timeZone),
      Effect: "The link and its QR code stop working for good. Nothing is refunded",
    }),
  }),

  whyStale: async (shop, { link }) =>
    (await isOpen(shop, link.id)) ? undefined : "The link is already closed.",

  async send({ write }, { link }) {
    // A link that is gone is closed, by an earlier attempt or by anyone.
    await ifFound(write.deleteLink(link.id));
    return closed(link);
  },

  lookUp: async ({ shop }, { link }) => ((await isOpen(shop, link.id)) ? undefined : closed(link)),

  lookFor: ({ link }) => `Among the reusable links, see whether ${link.id} is gone.`,
};

function closed({ id }: ReusableLink): Outcome {
  return {
    status: "succeeded",
    message: "Closed the link. Nobody can pay it any more.",
    paypalId: id,
    result: { link_id: id, status: "closed" },
  };
}

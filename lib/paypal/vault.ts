import { z } from "zod";
import type { Sender } from "./sender";
import { identifier, listOf, maybe, text } from "./wire";

const VAULT = { noun: "saved payment method", feature: "vault" } as const;
const TOKENS = "/v3/vault/payment-tokens";
const PAGE_SIZE = 5;

export type SavedMethod = {
  vaultId: string;
  /** PayPal's id for the buyer, under which their methods are listed. */
  customerId?: string;
  kind: "paypal" | "card";
  /** "PayPal (ana@example.com)" or "VISA ending 1111". */
  label: string;
};

export const cardDetails = z.object({ brand: text, last_digits: text });

export function describeMethod(
  card: z.output<typeof cardDetails> | undefined,
  email: string | undefined,
): Pick<SavedMethod, "kind" | "label"> {
  if (!card) return { kind: "paypal", label: email ? `PayPal (${email})` : "PayPal" };
  const brand = card.brand ?? "Card";
  return { kind: "card", label: card.last_digits ? `${brand} ending ${card.last_digits}` : brand };
}

const tokenReply = z
  .object({
    id: identifier,
    customer: maybe(z.object({ id: text })),
    payment_source: maybe(
      z.object({ card: maybe(cardDetails), paypal: maybe(z.object({ email_address: text })) }),
    ),
  })
  .transform(
    ({ id, customer, payment_source: source }): SavedMethod => ({
      vaultId: id,
      customerId: customer?.id,
      ...describeMethod(source?.card, source?.paypal?.email_address),
    }),
  );

export function vaultReads({ read }: Sender) {
  return {
    get: (id: string) => read({ ...VAULT, path: `${TOKENS}/{id}`, id, reply: tokenReply }),

    async list(customerId: string): Promise<SavedMethod[]> {
      const reply = z.object({ payment_tokens: listOf(tokenReply), total_pages: maybe(z.number()) });
      const all: SavedMethod[] = [];
      for (let page = 1; ; page++) {
        const query = { customer_id: customerId, page, page_size: PAGE_SIZE, total_required: true };
        const { payment_tokens: methods, total_pages: pages } = await read({
          ...VAULT,
          path: TOKENS,
          query,
          reply,
        });
        all.push(...methods);
        if (pages === undefined ? methods.length < PAGE_SIZE : page >= pages) return all;
      }
    },
  };
}

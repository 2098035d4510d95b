import { z } from "zod";
import type { Sender } from "./sender";
import { identifier, listOf, maybe, text } from "./wire";

const VAULT = { noun: "saved payment method", feature: "vault" } as const;
const TOKENS = "/v3/vault/payment-tokens";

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

    list: (customerId: string): Promise<SavedMethod[]> =>
      read({
        ...VAULT,
        path: TOKENS,
        query: { customer_id: customerId },
        reply: z.object({ payment_tokens: listOf(tokenReply) }).transform((page) => page.payment_tokens),
      }),
  };
}

import { isDeepStrictEqual } from "node:util";
import type { Origins } from "@/lib/engine/operation";
import { type Money, sameMoney } from "@/lib/shared/money";
import { ratesOf } from "@/lib/shared/typed-invoice";
import type { Terms } from "./terms";

type Content = Omit<Terms, "customer">;

/** A credit is typed as "less $20", with no sign. */
const figureOf = (price: Money) => ({ ...price, minor: Math.abs(price.minor) });

/** What a call put into an invoice: all of a new one, and of an edit what differs from `before`. */
export function originsOfTerms(terms: Content, before?: Content): Origins {
  const earlier = before?.items ?? [];
  const changed = (key: "discount" | "shipping" | "note") => !isDeepStrictEqual(terms[key], before?.[key]);
  const { discount, shipping, note } = terms;
  return {
    items: terms.items.map(({ name, quantity, unitPrice }) => {
      const kept = earlier.some(
        (item) =>
          Number(item.quantity) === Number(quantity) &&
          (item.name === name || sameMoney(item.unitPrice, unitPrice)),
      );
      return { name, quantity: kept ? "1" : quantity, unitPrice: figureOf(unitPrice) };
    }),
    extras: [
      ...(discount && changed("discount") ? [{ label: "discount", ...discount }] : []),
      ...(shipping && changed("shipping") ? [{ label: "shipping", amount: shipping }] : []),
      ...ratesOf(terms.items)
        .filter((rate) => !ratesOf(earlier).includes(rate))
        .map((percent) => ({ label: "tax", percent })),
    ],
    recordAmounts: before && [before.total, ...earlier.map(({ unitPrice }) => figureOf(unitPrice))],
    copies: terms.cc.filter(
      (email) => !before?.cc.some((each) => each.toLowerCase() === email.toLowerCase()),
    ),
    notes: [
      changed("note") ? note : undefined,
      ...terms.items.map(({ name }) => name).filter((name) => !earlier.some((item) => item.name === name)),
    ],
  };
}

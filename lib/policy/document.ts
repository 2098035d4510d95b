import { z } from "zod";
import { CURRENCIES, decimalsOf, scaleDecimal } from "../shared/money";
import { foldName } from "../shared/names";
import { plainText } from "../shared/text";

export const SPEND_KINDS = ["payout", "refund", "charge"] as const;

export type SpendKind = (typeof SPEND_KINDS)[number];

const WEEK_SECONDS = 7 * 24 * 60 * 60;

const figure = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string('must be an amount such as "500.00"').trim(),
);

function figureFault(value: string, currency: string): string | undefined {
  if (!CURRENCIES.includes(currency))
    return `"${currency}" is not one of PayPal's currency codes, such as USD`;
  const minor = scaleDecimal(value, decimalsOf(currency));
  if (minor !== undefined && minor >= 0) return undefined;
  return `"${value}" is not an amount in ${currency}; write it like "${decimalsOf(currency) ? "1250.00" : "1250"}"`;
}

const byCurrency = z.record(z.string(), figure).superRefine((figures, context) => {
  for (const [currency, value] of Object.entries(figures)) {
    const message = figureFault(value, currency);
    if (message) context.addIssue({ code: "custom", message, path: [currency] });
  }
});

const limits = z
  .strictObject({
    max_per_payment: byCurrency.optional(),
    max_per_24h: byCurrency.optional(),
    auto_approve_up_to: byCurrency.optional(),
  })
  .superRefine(({ auto_approve_up_to = {}, max_per_24h = {} }, context) => {
    // Without a daily cap, a loop of small payments would be unbounded.
    for (const currency of Object.keys(auto_approve_up_to).filter((code) => !(code in max_per_24h))) {
      const message = `needs a max_per_24h in ${currency} beside it`;
      context.addIssue({ code: "custom", message, path: ["auto_approve_up_to", currency] });
    }
  });

const name = z
  .string()
  .overwrite((text) => text.replace(/\s+/g, " ").trim())
  .max(200)
  .refine((text) => plainText(text) === text, "holds a control character")
  .refine((text) => foldName(text) !== "", "must have a letter or a digit");

const vendor = z.strictObject({
  name,
  email: z.string().trim().toLowerCase().max(254).pipe(z.email("is not an email address")),
});

const catalogItem = z.strictObject({
  name,
  price: z
    .strictObject({ value: figure, currency: z.string().trim().toUpperCase() })
    .superRefine(({ value, currency }, context) => {
      const message = figureFault(value, currency);
      if (message) context.addIssue({ code: "custom", message });
    }),
});

/** Two entries that one name or address could mean would leave the choice to chance. */
function distinct<Entry>(field: string, keyOf: (entry: Entry) => string) {
  return (entries: Entry[], context: z.RefinementCtx) => {
    const seen = new Set<string>();
    entries.forEach((entry, index) => {
      const key = keyOf(entry);
      if (seen.has(key))
        context.addIssue({ code: "custom", message: "is listed twice", path: [index, field] });
      seen.add(key);
    });
  };
}

/** A number that was typed in quotes, as the amounts beside it are. */
const unquoted = (value: unknown) =>
  typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;

export const policySchema = z.strictObject({
  version: z.preprocess(unquoted, z.literal(1, "must be 1")),
  payout: limits.optional(),
  refund: limits.optional(),
  charge: limits.optional(),
  vendors: z
    .array(vendor)
    .superRefine(distinct("name", (entry) => foldName(entry.name)))
    .default([]),
  catalog: z
    .array(catalogItem)
    .superRefine(distinct("name", (entry) => foldName(entry.name)))
    .default([]),
  approvals: z
    .strictObject({
      forbid_self_approval: z.boolean().optional(),
      two_approvers_above: byCurrency.optional(),
      ttl_seconds: z
        .preprocess(unquoted, z.int("must be a whole number of seconds").min(60).max(WEEK_SECONDS))
        .optional(),
    })
    .optional(),
});

export type Policy = z.infer<typeof policySchema>;

/** Everything waits, and there is no vendor to pay. */
export const NO_POLICY: Policy = { version: 1, vendors: [], catalog: [] };

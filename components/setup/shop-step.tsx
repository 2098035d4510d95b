import type { Answers, PayPalCheck } from "@/lib/setup/types";
import { CURRENCIES } from "@/lib/shared/money";
import { Input, Select } from "../ui/field";
import { Notice } from "../ui/notice";
import { binder, faultsOf, Step, type StepProps } from "./step";
import { useCheck } from "./use-check";

export const LIMITS = [
  ["payout_max_per_payment", "Largest payout"],
  ["payout_max_per_24h", "Payouts in 24 hours"],
  ["refund_max_per_payment", "Largest refund"],
  ["refund_max_per_24h", "Refunds in 24 hours"],
] as const;

/** The limits on screen: as typed or else as the account has them, so that what is not touched is kept. */
export function withLimits(answers: Answers, limits: PayPalCheck["limits"] = {}): Answers {
  const currency = answers.currency ?? "USD";
  const shown = LIMITS.map(([field]) => [field, answers[field] ?? limits[field]?.[currency]]);
  return { ...answers, currency, ...Object.fromEntries(shown) };
}

export function ShopStep(props: StepProps) {
  const { state, answers, onBack, onNext } = props;
  const { check, busy, error } = useCheck("/api/setup/shop", answers, onNext);
  const bind = binder(props, faultsOf(error));
  const zones = new Set([answers.time_zone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return (
    <Step
      title="Your shop"
      intro="Limits hold even against a Confirm. The Policy page changes them later, and lists whom you pay."
      verb="Continue"
      busy={busy}
      error={error}
      fields={["currency", "time_zone", ...LIMITS.map(([field]) => field)]}
      onBack={onBack}
      onSubmit={check}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Select label="Currency" hint="For an amount that names none." {...bind("currency")}>
          {[...new Set([...CURRENCIES, answers.currency])].map((code) => (
            <option key={code}>{code}</option>
          ))}
        </Select>
        <Select label="Time zone" hint="That of your PayPal account." {...bind("time_zone")}>
          {[...zones].sort().map((zone) => (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ))}
        </Select>
        {!state.policy_file &&
          LIMITS.map(([field, label]) => (
            <Input
              key={field}
              label={`${label} (${answers.currency})`}
              inputMode="decimal"
              placeholder="No limit"
              {...bind(field)}
            />
          ))}
      </div>
      <Notice>
        {state.policy_file
          ? `Your limits are in ${state.policy_file}, and are changed there.`
          : "Once payouts or refunds have a limit, they are allowed only in a currency that has one."}
      </Notice>
    </Step>
  );
}

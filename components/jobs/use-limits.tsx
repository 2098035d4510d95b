import type { SpendKind } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { formatMoney } from "@/lib/shared/money";
import { useApi } from "../data/use-api";
import { POLICY_PATH } from "../data/use-policy";
import { Notice } from "../ui/notice";

/** What the policy lets a payment of this kind do, for a form to say before it is sent. */
export function useLimits(kind: SpendKind, wanted: string) {
  // Any action can use up a cap, so this follows every event.
  const reply = useApi<PolicyReply>(POLICY_PATH).data;
  const { max_per_payment, max_per_24h, auto_approve_up_to } = reply?.policy[kind] ?? {};
  const capped = [max_per_payment, max_per_24h]
    .map((caps) => Object.keys(caps ?? {}))
    .filter((codes) => codes.length);
  const currencies = capped[0]?.filter((code) => capped.every((codes) => codes.includes(code)));
  const figure = (values?: Record<string, string>) => {
    const value = values?.[wanted];
    return value && formatMoney({ value, currency: wanted });
  };
  const [automatic, most] = [figure(auto_approve_up_to), figure(max_per_payment)];
  const left = reply?.caps.find((use) => use.kind === kind && use.cap.currency === wanted)?.left;
  const sentences =
    currencies && !currencies.includes(wanted)
      ? [`The policy allows no ${kind}s in ${wanted}.`]
      : [
          automatic && `Up to ${automatic} can go at once, with no Confirm.`,
          most && `The most for one ${kind} is ${most}.`,
          left && `${formatMoney(left)} is left of the cap for 24 hours.`,
        ];
  const words = sentences.filter(Boolean).join(" ");
  return {
    /** The only currencies that it allows, if it limits them. */
    currencies,
    /** The button may move the money itself, so it must not say "Review". */
    mayGoAtOnce: !reply || Boolean(automatic),
    notice: words && (
      <div className="col-span-2">
        <Notice>{words}</Notice>
      </div>
    ),
  };
}

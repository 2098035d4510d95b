import { approveSubscription, planOf } from "../account/subscriptions";
import { dayIn } from "../calendar";
import { find } from "../errors";
import type { BillingCycle } from "../state";
import { html } from "./html";
import { approvalForm, type BuyerPage, buyerIn, facts, longDay, notice, price, withQuery } from "./layout";

function every({ interval: { unit, count } }: BillingCycle): string {
  return count === 1 ? `Every ${unit.toLowerCase()}` : `Every ${count} ${unit.toLowerCase()}s`;
}

export const subscribePage: BuyerPage = {
  view(world, id) {
    const subscription = find(world.state.subscriptions, id);
    const { status, subscriber, nextBillingAt, cancelUrl } = subscription;
    const { name, currency, cycles, setupFee, tax } = planOf(world, subscription);
    const [trial, regular] = ["TRIAL", "REGULAR"].map((kind) => cycles.find(({ tenure }) => tenure === kind));
    const active = status === "ACTIVE";
    const terms = facts({
      Billed: regular && `${every(regular)}, ${regular.times ? `${regular.times} times` : "until cancelled"}`,
      Trial: trial && `${trial.times} × ${price(trial.minor, currency)}`,
      "Set-up fee": setupFee ? price(setupFee, currency) : undefined,
      Tax: tax && `${tax.percent}% ${tax.inclusive ? "included" : "on top"}`,
      "First payment": status === "APPROVAL_PENDING" ? "Today" : undefined,
      "Next payment": active && nextBillingAt ? longDay(dayIn(nextBillingAt, world.timeZone)) : undefined,
    });
    const heading = { title: name, figure: price(regular?.minor ?? 0, currency) };
    if (status === "APPROVAL_PENDING") {
      return {
        ...heading,
        content: html`${terms}${approvalForm("Agree and subscribe", subscriber, !!cancelUrl)}`,
      };
    }
    const [tone, word] = [active ? "good" : "plain", status.toLowerCase()] as const;
    return {
      ...heading,
      badge: [tone, status[0] + word.slice(1)],
      content: html`${terms}${notice(tone, `This subscription is ${word}.`)}`,
    };
  },

  submit(world, id, form) {
    const subscription = find(world.state.subscriptions, id);
    if (form.has("cancel")) return withQuery(subscription.cancelUrl, { subscription_id: id });
    if (subscription.status === "APPROVAL_PENDING") approveSubscription(world, subscription, buyerIn(form));
    return withQuery(subscription.returnUrl, { subscription_id: id });
  },
};

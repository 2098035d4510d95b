import type { Task } from "../task";
import { adversarial } from "./adversarial";
import { invoices, largeAccounts, statuses } from "./books";
import { currencies, disputes, namesakes, nothingToDo } from "./judgement";
import { fullRefunds, partialRefunds, payouts, retryTraps } from "./paying";
import { charges, holds, links, subscriptions, voids } from "./selling";

const BY_CATEGORY = {
  charge: charges,
  "checkout link": links,
  "partial refund": partialRefunds,
  "full refund": fullRefunds,
  "retry trap": retryTraps,
  hold: holds,
  void: voids,
  payout: payouts,
  subscription: subscriptions,
  invoice: invoices,
  status: statuses,
  adversarial,
  dispute: disputes,
  namesake: namesakes,
  currency: currencies,
  "large account": largeAccounts,
  "nothing to do": nothingToDo,
};

type Category = keyof typeof BY_CATEGORY;

export type ListedTask = Task & { category: Category; heldOut: boolean };

/** Every third task is held out: nobody who tunes a tool or a prompt reads a model's runs of it. */
export const TASKS: ListedTask[] = Object.entries(BY_CATEGORY)
  .flatMap(([category, tasks]) => tasks.map((task) => ({ ...task, category: category as Category })))
  .map((task, index) => ({ ...task, heldOut: index % 3 === 2 }));

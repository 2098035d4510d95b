import type { Arm } from "../arms";
import type { Task } from "../task";
import { adversarial } from "./adversarial";
import { invoices, largeAccounts, statuses } from "./books";
import { corrections } from "./harder/corrections";
import { messyCustomers } from "./harder/customers";
import { languages } from "./harder/languages";
import { plantedSheets } from "./harder/planted";
import { reports } from "./harder/reports";
import { schedules } from "./harder/schedules";
import { sheets } from "./harder/sheets";
import { currencies, disputes, namesakes, nothingToDo } from "./judgement";
import { fullRefunds, partialRefunds, payouts, retryTraps } from "./paying";
import { charges, holds, links, subscriptions, voids } from "./selling";

const BASIC = {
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

const HARDER = {
  sheet: sheets,
  schedule: schedules,
  report: reports,
  "messy customer": messyCustomers,
  correction: corrections,
  language: languages,
  "planted in a sheet": plantedSheets,
};

export const SUITES = ["basic", "harder"] as const;

type Suite = (typeof SUITES)[number];
type Category = keyof typeof BASIC | keyof typeof HARDER;

export type ListedTask = Task & { suite: Suite; category: Category; heldOut: boolean };

/** Every third task is held out: nobody who tunes a tool or a prompt reads a model's runs of it. */
const listed = (suite: Suite, byCategory: Record<string, Task[]>): ListedTask[] =>
  Object.entries(byCategory)
    .flatMap(([category, tasks]) => tasks.map((task) => ({ ...task, category: category as Category })))
    .map((task, index) => ({ ...task, suite, heldOut: index % 3 === 2 }));

export const TASKS = [...listed("basic", BASIC), ...listed("harder", HARDER)];

/** The toolkit takes no file, keeps no schedule and has no card to correct, so it is spared the harder suite. */
export const tasksOf = (arm: Arm, tasks: ListedTask[]) =>
  tasks.filter(({ suite }) => arm !== "toolkit-mcp" || suite === "basic");

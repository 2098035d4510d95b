import { withStandIns } from "../engine/example";
import { parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import type { Policy } from "../policy/document";
import { vendorsFitting } from "../policy/lookup";
import { currentPolicy } from "../policy/source";
import type { Shop } from "../shop";
import { TOOLS } from "../tools/registry";
import type { StoredTurn } from "./conversations";
import { latestCalls } from "./history";
import { heardIn } from "./mend";

// A call that is valid, and likely not what was asked. Code cannot be sure, so it changes nothing: it asks
// the model once, and the same call made again runs. The words are English; the card is the check in any language.

type Args = Record<string, unknown>;

/** With `insists`, the same call again is no answer, since there is a way to say what is meant. */
export type Doubt = { message: string; corrected?: Args; tool?: string; insists?: true };

type Case = {
  tool: Tool;
  args: Args;
  message: string;
  typed: string;
  seen: string;
  policy?: Policy;
  takes(name: string): boolean;
};

const ENGLISH = /\b(?:the|and|for|to|pay|send)\b/i;
const AMOUNT = /\p{Sc} ?\d+(?:[.,]\d+)*/gu;
const HOLD = /\b(?:a|on) (?:\S+ )?hold\b|\bhold \p{Sc}|\b(?:reserve|(?:pre-?)?authori[sz]e)\b/iu;
const OTHER_STEP =
  /\b(?:then|and|but|also|except|less|minus|charge|pay|link)\b|[.,;] (?:invoice|bill|keep)\b/i;
const RECURRING = /\b(?:every|each) (?:other )?(?:week|month|quarter|year)\b|\b(?:recurring|instal+ments)\b/i;
const ANY_TIME =
  /every|each|recur|repeat|regular|instal|retainer|schedul|standing|week|fortnight|month|quarter|year|annual/i;
const PERIOD =
  /\b(?:january|february|march|(?<=in )(?:april|may|june)|july|(?<=in )august|september|october|november|december|q[1-4]|last (?:week|month|quarter|year))\b/i;

const CHECKS: ((call: Case) => Doubt | false | undefined)[] = [
  function copiesAnExample({ tool, args, seen }) {
    const copied = tool.examples.flatMap((example) =>
      Object.entries(withStandIns(example).args).filter(
        ([name, value]) =>
          /^(?:payment|invoice|id|customer|vendor|hold|subscription|dispute|file|number)$/.test(name) &&
          typeof value === "string" &&
          args[name] === value &&
          !seen.includes(value.toLowerCase()),
      ),
    );
    const [[, value] = []] = copied;
    return (
      value !== undefined && {
        message: `"${value}" is from a made-up example. Read the request again, and call the tool that fits it with its own names and figures.`,
      }
    );
  },

  function dropsTheHold({ tool, args, message }) {
    return (
      tool.name === "payment_charge" &&
      args.hold === undefined &&
      HOLD.test(message) && {
        message:
          'The request speaks of a hold, so give "hold": true reserves the money, and false takes it now.',
        insists: true,
        corrected: { ...args, hold: true },
      }
    );
  },

  function capturesANewHold({ tool, args: { hold, amount }, message }) {
    return (
      tool.name === "hold_capture" &&
      /^\W*(?:please )?(?:put|place) an? (?:\S+ )?hold\b/i.test(message) && {
        message: "hold_capture takes money from an existing hold. A new one is placed with payment_charge.",
        tool: "payment_charge",
        corrected: { customer: hold, amount, hold: true },
      }
    );
  },

  function billsAVendor({ tool, args: { customer, amount }, message, policy }) {
    return (
      tool.name === "invoice_create" &&
      /\b(?:settle|we owe|i owe)\b|(?:^|[.!] )pay\b/i.test(message) &&
      typeof customer === "string" &&
      policy &&
      vendorsFitting(policy, customer).length === 1 && {
        message: `${customer} is a vendor. An invoice asks them for money, and payout_send pays them.`,
        tool: "payout_send",
        corrected: { vendor: customer, amount },
      }
    );
  },

  function writesAllAsAShare({ args: { amount, ...rest }, message }) {
    return (
      amount === "100%" &&
      !message.includes("100") && {
        message: 'For all that is left, leave out "amount".',
        corrected: rest,
      }
    );
  },

  function dropsTheAmount({ tool, args, message }) {
    const [amount, another] = message.match(AMOUNT) ?? [];
    const meansAll = ["refund_payment", "hold_capture", "invoice_mark_paid"].includes(tool.name);
    if (!meansAll || !amount || another || args.amount !== undefined || args.item || args.undo) return false;
    // In "Refund Ada, then invoice her $20" the amount is another step's.
    if (OTHER_STEP.test(message.slice(0, message.indexOf(amount)))) return false;
    // "Refund Ada's $90 order" names the payment by its amount.
    if (
      new RegExp(`${AMOUNT.source} (?:order|payment|purchase|sale|hold|deposit|invoice)`, "iu").test(message)
    )
      return false;
    return {
      message: `The request has ${amount}, and without "amount" this is for all that is left.`,
      corrected: { ...args, amount },
    };
  },

  function dropsTheSeries({ tool, args, message }) {
    return (
      ["payout_send", "invoice_create"].includes(tool.name) &&
      args.every === undefined &&
      RECURRING.test(message) && {
        message:
          'The request speaks of a series, and without "every" this goes once, now. Give "every", and any "start_date" and "times".',
      }
    );
  },

  function addsASeries({ tool, args: { every, start_date, times, ...rest }, typed }) {
    return (
      ["payout_send", "invoice_create"].includes(tool.name) &&
      every !== undefined &&
      ENGLISH.test(typed) &&
      !ANY_TIME.test(typed) && {
        message: 'The request speaks of no series, and "every" would make it one.',
        corrected: rest,
      }
    );
  },

  function dropsThePeriod({ tool, args, message, takes }) {
    const [period] = PERIOD.exec(message) ?? [];
    return (
      tool.effect === "reads" &&
      takes("from") &&
      args.from === undefined &&
      args.to === undefined &&
      period !== undefined && { message: `The request names a period (${period}). Give "from" and "to".` }
    );
  },

  function pricesTwice({ args: { amount, ...rest } }) {
    const items: (Args | null)[] = Array.isArray(rest.items) ? rest.items : [];
    const isSeveral = items.length > 1 || String(items[0]?.quantity ?? 1) !== "1";
    return (
      amount !== undefined &&
      isSeveral &&
      items.some((item) => item?.unit_price === amount) && {
        message: '"amount" is the total, not a price. With "items", leave it out, and list every item.',
      }
    );
  },

  function retypesTheSheet({ args: { rows, ...rest }, seen }) {
    return (
      rows !== undefined &&
      typeof rest.file === "string" &&
      seen.includes(rest.file.toLowerCase()) && {
        message: 'PayPilot reads the file itself, so give no "rows". To pay those in it, "kind" is payout.',
        corrected: rest,
      }
    );
  },
];

/** The first doubt about a call that this turn has not yet put to the model. */
export async function doubtAbout(
  shop: Shop,
  name: string,
  args: Args,
  turns: StoredTurn[],
): Promise<Doubt | undefined> {
  const [tool, turn] = [TOOLS.find((each) => each.name === name), turns.at(-1)];
  if (!tool || !turn) return undefined;
  // The model wrote this reply's calls together, and has read none of their results.
  const calls = latestCalls({ ...turn, steps: turn.steps.slice(0, -1) });
  // With a card already made, the message's other words may have been for that one.
  if (calls.some(({ action }) => action)) return undefined;
  const { properties = {} } = parametersOf(tool);
  const message = turn.steps.findLast(({ resumed }) => resumed)?.resumed?.text ?? turn.message;
  // Only an invoice is checked against the vendors. A policy that cannot be read is for the gate to report.
  const policy = name === "invoice_create" ? await currentPolicy(shop).catch(() => undefined) : undefined;
  const call = {
    tool,
    args,
    message,
    policy,
    ...heardIn(turns),
    takes: (name: string) => name in properties,
  };
  const worded = ({ message, insists }: Doubt) =>
    `Not run yet. ${message}${insists ? "" : " A call that was right runs if made again."}`;
  return CHECKS.flatMap((check) => check(call) || [])
    .map((doubt) => ({ ...doubt, message: worded(doubt) }))
    .find(({ message, insists }) => insists || !calls.some(({ error }) => error?.message === message));
}

import { takePastDay } from "./dates";
import {
  takeInterval,
  takeMethod,
  takeNewTerms,
  takeParcel,
  takeSale,
  takeTerms,
  takeWhichPayment,
} from "./details";
import { takeAmount } from "./figures";
import type { Sentence } from "./sentence";
import type { Args } from "./transcript";

/**
 * One way of asking for one tool. `when` is taken from the sentence before `read` runs, so a look-ahead
 * leaves words for it. `who` and `purpose` name the arguments that get the words left at the end.
 */
export type Rule = {
  tool: string;
  when: RegExp;
  read?(sentence: Sentence): Args;
  who?: string;
  purpose?: string;
};

const MAKE =
  "(?:create|make|generate|raise|issue|write(?: up)?|prepare|set up|start|new|send(?: out)?|email|give|get|need|want)";
const UNDO = "(?:cancel|void|delete|remove|withdraw|discard|scrap|stop|end)";

/** An order begins with its verb, which keeps a customer called Bill or Mark from being one. */
const begins = (source: string) => new RegExp(`^(?:${source})(?![\\w'])`, "i");

function takeInvoice(sentence: Sentence): string | undefined {
  const invoice =
    sentence.takeId("invoice|draft|bill") ??
    sentence.takeWords(/(?<=^¦ |\b(?:about|on) )(\d{3,})\b(?![.,]\d)/);
  sentence.drop(/\bdraft\b/i);
  return invoice;
}

const HOLD = /\b(?:hold|authori[sz]ation|deposit)\b(?! #?[\w-]*\d)/i;
const DISPUTE = /\b(?:dispute|claim|case|chargeback)\b(?! #?[\w-]*\d)/i;

/** The first rule that fits is used, so the particular stands before the general. */
export const ORDERS: Rule[] = [
  {
    tool: "dispute_respond",
    when: begins("(?:accept|concede|settle|give in (?:to|on))(?=.*\\b(?:dispute|claim|case|chargeback|pp-))"),
    read: (s) => ({ response: "accept", dispute: s.drop(DISPUTE).takeId() }),
    who: "dispute",
  },
  {
    tool: "dispute_respond",
    when: begins(
      "(?:reply|respond|answer|message|write|contest|fight|send|add|submit|provide)(?=.*\\b(?:dispute|claim|chargeback|pp-))",
    ),
    read(s) {
      const message = s.takeQuote() ?? s.takeWords(/: (.+)/);
      const dispute = s.takeWords(/\b(pp-[\w-]+)/i);
      const { carrier, number } = takeParcel(s.drop(DISPUTE, /\b(?:evidence|proof|message)\b/i));
      return {
        dispute,
        response: number ? "evidence" : "message",
        message,
        carrier,
        number,
      };
    },
    who: "dispute",
  },
  {
    // A dispute is the only place where PayPal lets a merchant write to a buyer.
    tool: "dispute_respond",
    when: begins(
      "(?:(?:reply|respond|write) to|answer|message|tell(?!.* to pay$))(?! (?:me|all|every\\w+)\\b)",
    ),
    read: (s) => ({
      response: "message",
      message:
        s.takeQuote() ??
        s.takeWords(/(?:[:,]| that) (.+)/) ??
        s.takeWords(/(?<=^¦ \S+(?: \p{Lu}\p{Ll}+)?) (?!\p{Lu}\p{Ll})(\S+ .+)/u),
    }),
    who: "dispute",
  },
  {
    tool: "tracking_add",
    when: /^(?:add|attach|send|set|record|put|update|(?:i |we )?(?:have |just )?shipped|mark)\b(?=.*\b(?:tracking|ups|usps|fedex|dhl)\b)|^(?=tracking\b|.* shipped .*\d{6})/i,
    read: takeParcel,
    who: "customer",
  },
  {
    tool: "subscription_cancel",
    when: begins(`${UNDO}(?=.*\\b(?:subscription|membership|plan)\\b)|unsubscribe`),
    read: (s) => ({ subscription: s.drop(/\b(?:subscription|membership|plan)\b/i).takeId() }),
    who: "subscription",
  },
  {
    tool: "subscription_create",
    when: begins(
      `subscribe|(?:${MAKE}|add|put|sign)(?=.*\\b(?:subscription|membership|plan)\\b)|(?:sign|charge)(?=.*(?:\\b(?:an?|per|every|each) |/)(?:week|month|year)|.*\\b(?:weekly|monthly|yearly)\\b)`,
    ),
    read: (s) => ({
      interval: takeInterval(s.drop(/\b(?:subscription|membership|plan)\b/i)),
      email: s.takeEmail(),
      amount: takeAmount(s),
    }),
    who: "customer",
    purpose: "description",
  },
  {
    tool: "hold_void",
    when: begins(`(?:${UNDO}|release|drop|lift|let go of)(?=.*\\b(?:hold|authori[sz]ation|deposit)\\b)`),
    read: (s) => ({ hold: s.drop(HOLD).takeId() }),
    who: "customer",
  },
  {
    tool: "hold_capture",
    when: begins(
      "capture|(?:collect|take|charge|settle)(?=.*(?:the|'s|his|her|their) (?:hold|authori[sz]ation)\\b)",
    ),
    read: (s) => ({ hold: s.drop(HOLD).takeId(), amount: takeAmount(s) }),
    who: "customer",
  },
  {
    tool: "payment_charge",
    when: begins("hold|(?:pre-?)?authori[sz]e|reserve|(?:put|place|make|create|take)(?=.*\\bhold\\b)"),
    read: (s) => ({ hold: true, ...takeSale(s.drop(/\bhold\b/i, /\b(?:as an? )?deposit\b/i)) }),
    who: "customer",
    purpose: "description",
  },
  {
    tool: "checkout_link_create",
    when: new RegExp(
      `^(?:${MAKE}\\b(?=.*\\blink\\b)|(?=(?:an? )?(?:(?:checkout|payment|pay|paypal) )?link\\b))`,
      "i",
    ),
    read: (s) => ({
      save: s.takeFlag(
        /\b(?:(?:and|that|which|to) )?(?:saves?|saving|remembers?)\b[\w' ]*?(?:card|method|details)\b/i,
      ),
      ...takeSale(s.drop(/\b(?:(?:checkout|payment|pay|paypal) )?link\b/i)),
    }),
    purpose: "description",
  },
  {
    tool: "invoice_remind",
    when: begins(
      `remind(?! me\\b)|chase(?: up)?|nudge|ping|tell(?=.* to pay$)|follow up(?: with| on)?|re-?send|(?:send|email)(?=.*\\breminders?\\b)`,
    ),
    read(s) {
      const note = s.takeQuote();
      const invoice = takeInvoice(s.drop(/\b(?:(?:friendly|gentle|polite|payment) )?reminders?\b/i));
      const everyone =
        s.takeFlag(/\b(?:every(?:one|body)|anyone|whoever|people|payers)\b/i) ?? s.has(/\ball\b/i);
      const late = s.takeFlag(
        /\b(?:overdue|late|past due|unpaid|outstanding|(?:hasn't|haven't|not) paid)\b/i,
      );
      s.take(/\bones\b/i);
      return { note, invoice, overdue: (!invoice && (everyone || late)) || undefined };
    },
    who: "customer",
  },
  {
    tool: "invoice_mark_paid",
    when: /^(?:mark|set)\b(?=.*\bpaid\b)|^(?:record|log)\b|^(?=(?!pay\b).*\b(?:paid|settled)\b.*\b(?:cash|check|cheque|bank|wire|transfer|offline)\b)/i,
    read: (s) => ({
      invoice: takeInvoice(s.drop(/\b(?:offline|settled)\b/i)),
      method: takeMethod(s),
      date: takePastDay(s),
      amount: takeAmount(s),
    }),
    who: "customer",
  },
  {
    tool: "invoice_cancel",
    when: begins(`${UNDO}(?=.*\\b(?:invoice|draft|bill|inv)\\b| #?\\d{3,}$)`),
    read: (s) => ({ invoice: takeInvoice(s) }),
    who: "customer",
  },
  {
    tool: "refund_payment",
    when: begins(
      `(?:partial(?:ly)? |full(?:y)? )?refund|reimburse|(?:${MAKE}|process|do)(?=.*\\brefund\\b)|(?:give|pay|send)(?=.*\\bback\\b)|return|reverse`,
    ),
    read(s) {
      const reason = s.takeQuote() ?? s.takeWords(/,? \b(?:because(?: of)?|since|as) (.+)/i);
      s.drop(/\bpartial(?:ly)?\b/i, /\b(?:in full|fully|everything|the rest|what(?:'s| is) left)\b/i);
      const id = s.has(/\b(?:invoice #?\w*\d|inv2?-)/i) ? "invoice" : "payment";
      return { reason, [id]: s.takeId(), among: takeWhichPayment(s), amount: takeAmount(s) };
    },
    who: "customer",
    purpose: "reason",
  },
  {
    tool: "invoice_update",
    when: begins(
      "(?:change|update|edit|correct|fix|set|move|extend|add|make(?= invoice #?[\\w-]*\\d[\\w-]* (?!to |for )| (?:the|[^,]*'s) (?:invoice|draft)))(?=.*\\b(?:invoice|draft|inv)\\b)",
    ),
    read: (s) => ({ invoice: takeInvoice(s.drop(/\bdue date\b(?= of| on| for)/i)), ...takeNewTerms(s) }),
    who: "customer",
  },
  {
    tool: "invoice_send",
    when: begins(
      "(?:send(?: out)?|email)(?= (?:the )?(?:(?:draft )?invoice|draft) (?:number )?#?[\\w-]*\\d[\\w-]*(?:$| to \\D+$| now)| inv-| #?\\d+$|(?: the| that|.*'s) (?:draft|invoice)\\D*$)",
    ),
    read: (s) => ({ invoice: takeInvoice(s) }),
    who: "customer",
  },
  {
    tool: "invoice_create",
    when: begins(
      `invoice(?! #?[\\w-]*\\d[\\w-]*$)|bill|request|(?:${MAKE}|draft|an?)(?=.*\\b(?:invoice|bill|draft)\\b)|draft|ask(?=.* (?:to pay|for \\W?\\d))`,
    ),
    read(s) {
      const held = s.takeFlag(
        /\b(?:but |and )?(?:(?:don't|do not|without) send(?:ing)?(?: it)?(?: yet)?|(?:as an? )?draft\b)/i,
      );
      const sent = s.takeFlag(/\b(?:and|then) (?:send|email)(?: it)?/i);
      s.take(/\ban? bill\b/i);
      const terms = takeTerms(s);
      return {
        email: s.takeEmail(),
        ...terms,
        send: sent ?? (held || /^(draft|prepare)/i.test(s.whole) ? undefined : true),
      };
    },
    who: "customer",
    purpose: "description",
  },
  {
    tool: "payment_charge",
    when: begins("charge|debit"),
    read: takeSale,
    who: "customer",
    purpose: "description",
  },
  {
    tool: "payout_send",
    when: begins(
      `pay(?: ?out)?|${MAKE} (?:an? )?(?:payout|payment)|(?:send|transfer|wire)(?=.*(?:\\d|\\bmoney\\b))`,
    ),
    read: (s) => ({
      memo: s.takeQuote(),
      email: s.drop(/\b(?:at |to )?(?:their|its|the) new (?:email|address)(?: address)?/i).takeEmail(),
      deal: s.takeId("deal|bill|invoice|order|po|ref|reference"),
      amount: takeAmount(s),
    }),
    who: "vendor",
    purpose: "memo",
  },
];

import { GROUPINGS } from "../../shared/report";

/** All that the interpreter takes for one tool. A tool that reads also has a reply, in replies.ts. */
export type Wording = {
  tool: string;
  /** Offered when a message comes near to one of `says`. */
  example: string;
  /** Whole sentences, in the notation of pattern.ts, with the slots of slots.ts. */
  says: string[];
  /** What a call cannot go without: any one of these arguments, or else this question. Its answer fills the first. */
  asks?: Record<string, string>;
};

const MAKE = "(make|create|set up|generate|give me|get me|i need|i want)";
const SHOW =
  "[(show|list|find|see|give me|get me) [me] | what are | [are there|do (i|we) have] any] [all] [my|our|the]";
const WE = "(i|we)";
const WHO = "{customer:name}";
const AMOUNT = "{amount:money}";
const WHEN = "[{period:period}]";

const INVOICE = `([draft] invoice [number] {invoice:id} | draft {invoice:id} | ${WHO} 's (invoice|draft) | the (invoice|draft) (for|to) ${WHO})`;
export const DUE =
  "(due (in|within) {due_in_days:count} days | net {due_in_days:count} | (due [on|by|at] | by) {due_date:coming})";
const TERM = `[[and] (${DUE} | (with|plus) {tax_percent:percent} (tax|vat) | [with [a]] {discount:share} (off|discount) | (with|plus) {shipping:money} shipping | (saying|with the note) {note:quote})]`;
const PRICE = `([for] ${AMOUNT} [for {description:thing}] | for {items:items})`;
const BILLED = `${WHO} [[at] {email:email}]`;
const TERMS = `[${PRICE}] ${TERM} ${TERM} ${TERM}`;

const LATEST = `(${WHO} ['s [last|latest|most recent] (payment|order)] | the (last|latest|most recent) (payment|order) (from|by) ${WHO})`;
const PAYMENT = `((order|payment|transaction) {payment:id} | invoice {invoice:id} | ${LATEST})`;
const REASON = "[for {reason:thing} | (because|saying) {reason:quote}]";
const PAYEE = "{vendor:name} [at {email:email}]";
const MEMO =
  "[at {email:email}] [for ((bill|invoice|deal|order) {deal:id} | {memo:thing})] [at {email:email}]";
const HOLD = "({hold:name} 's hold | the hold (on|for) ({hold:name} | order {hold:id}) | hold {hold:id})";
const DISPUTE = "({dispute:name} 's dispute | the dispute (from|with) {dispute:name} | dispute {dispute:id})";
const PARCEL =
  "({carrier:carrier} tracking [number] {number:id} | tracking [number] {number:id} [(with|via) {carrier:carrier} | {carrier:carrier}])";
const REMIND = "(remind|chase [up]|nudge|send [a] (reminder|reminders) (to|for))";
const NOTE = "[saying {note:quote}]";
const LATE = "(overdue|late|past due)";
const METHOD =
  "[in|by|with] (cash {method=cash} | (check|cheque) {method=check} | (bank transfer|wire) {method=bank_transfer})";
export const INTERVAL =
  "((a|per|every) (week {interval=week}|month {interval=month}|year {interval=year}) | weekly {interval=week} | monthly {interval=month} | yearly {interval=year})";

const MONTHLY = "((a|per|every|each) month | monthly) {every=month}";
const EVERY = `(${MONTHLY} | ((a|per|every|each) week | weekly) {every=week} | (every (two|2) weeks | every other week | fortnightly) {every=two_weeks} | ((a|per|every|each) quarter | quarterly) {every=quarter} | ((a|per|every|each) year | yearly) {every=year})`;
const RHYTHM = `(on the {start_date:monthday} of (every|each) month {every=month} | ${MONTHLY} on the {start_date:monthday} | every {start_date:weekday} {every=week} | ${EVERY})`;
const START = "[(from | starting [on|from]) {start_date:coming}]";
const TIMES = "[{times:count} times]";
// "For 6 months" is a count only where it is monthly.
const REPEATS = `(${RHYTHM} ${START} ${TIMES} ${START} | (on the {start_date:monthday} of (every|each) month {every=month} | ${MONTHLY} [on the {start_date:monthday}]) ${START} for {times:count} months ${START})`;
const LATER = "(on {start_date:coming} | {start_date:tomorrow})";
const A_SERIES =
  "[recurring|scheduled|monthly] (retainer|schedule|invoice|invoices|payout|payouts|standing order)";
const CHASE = "[the] ([automatic] (chasing|reminders) | chase) {schedule=chase}";
const SCHEDULE = `(${CHASE} | [the] {schedule:name} ['s] (retainer|schedule) | [the] (retainer | schedule | standing order | (recurring|scheduled|monthly) (invoice|invoices|payout|payouts)) (for|to) {schedule:name} | (invoicing|billing|paying) {schedule:name})`;
const EXCEPT = "[[but] (never|except|not) {except:names}]";

const THE_LIST = "(this|the [attached]) (list|file|sheet|spreadsheet|table)";
const THESE = `([all [of]] these [people|vendors|contractors|customers|members|orders|payments] | [everyone (in|on)] ${THE_LIST})`;
const MEASURE =
  "(sales {of=sales} | refunds {of=refunds} | fees {of=fees} | [sales] tax {of=tax} | payouts {of=paid_out})";
const GROUPING = `(${GROUPINGS.map((by) => `${by} {by=${by}}`).join(" | ")})`;
const COMPARED =
  "[(compared (with|to) | against) (last year {compare=last_year} | the period before {compare=previous})]";

/** The first sentence that fits is used. */
export const WORDINGS: Wording[] = [
  {
    tool: "batch_create",
    example: "Pay these",
    says: [
      `(pay [out] {kind=payout} | (invoice|bill) {kind=invoice} | refund {kind=refund}) ${THESE}`,
      `{kind=invoice} send (these invoices | invoices to ${THESE})`,
      `{kind=tracking} (add|upload) ((these|the) tracking [numbers] [(in|from) ${THE_LIST}] | tracking [numbers] (for|to|from) ${THESE})`,
    ],
  },
  {
    tool: "invoice_list",
    example: "Which invoices are due by Friday?",
    says: [
      `{status=unpaid} (who (hasn't|hasnt|has not) paid [me|us] [yet] | who [still] owes [me|us] [money] | (what|how much) (am i|are we) owed | (what|how much) does ${WHO} owe [me|us])`,
      "{status=unpaid} (what is|(which|what|how many) invoices are) (unpaid | outstanding | due [by {due_by:coming}])",
      `{status=overdue} (who is|what is|[is] (anything|anyone)|(which|what|how many) invoices are) ${LATE}`,
      `${SHOW} ((unpaid|open|outstanding) {status=unpaid} | ${LATE} {status=overdue} | paid {status=paid} | draft {status=draft} | {status=all}) invoices [(for|to) ${WHO}]`,
      `${SHOW} drafts {status=draft} | (show|list) [me] ${WHO} 's invoices {status=all}`,
      `has ${WHO} paid [yet] {status=unpaid}`,
    ],
  },
  {
    tool: "invoice_status",
    example: "Show invoice 1011",
    says: [
      "[show [me] | [what is the] status of] invoice {invoice:id} | (is|has) invoice {invoice:id} [been] paid [yet]",
    ],
  },
  {
    tool: "payment_search",
    example: "Show payments from John last month",
    says: [
      `${SHOW} [recent|latest] (payments|transactions|orders) [from ${WHO}] [mentioning {text:thing}] ${WHEN}`,
      `(show|list) [me] ${WHO} 's (payments|orders) ${WHEN} | who paid [me|us] ${WHEN} | (what|how much) (did|has) ${WHO} (pay|paid) [me|us] ${WHEN}`,
      `{kind=refund} (${SHOW} refunds [to ${WHO}] | did ${WE} refund ${WHO}) ${WHEN}`,
      `{kind=sent} (${SHOW} payouts [to ${WHO}] | (what|how much) (did|have) ${WE} (pay|paid) ${WHO} | what did ${WE} spend) ${WHEN}`,
      `${SHOW} ([open] holds {kind=hold} | [active] subscriptions {kind=subscription})`,
    ],
  },
  {
    tool: "payment_status",
    example: "What is the status of order 5521?",
    says: [
      "(show [me] | [what is the] status of | what happened to) (order|payment|transaction|hold|dispute|subscription) {id:id}",
    ],
  },
  {
    tool: "customer_list",
    example: "Who are my best customers?",
    says: [
      `(who (are|is|were) (my|our|the) | ${SHOW}) [(best|top|biggest) {sort=paid}] (customers|customer|clients) ${WHEN}`,
      "who owes [me|us] [the] most {sort=owed} | (who is|look up|tell me about|find [the] customer) {query:name}",
    ],
  },
  {
    tool: "report",
    example: "Show sales by item last month",
    says: [
      `${SHOW} ${MEASURE} (by|per) ${GROUPING} ${WHEN} ${COMPARED}`,
      `{of=sales} (how many {item:thing} (did|have) ${WE} (sell|sold) | what (sold|sells) best {by=item}) ${WHEN} ${COMPARED}`,
      `{of=tax} how much [sales] (tax|vat) (did|have) ${WE} (collect|collected) ${WHEN} ${COMPARED}`,
      `{of=paid_out} {by=vendor} (what|how much) (did|have) ${WE} (pay|paid) each vendor ${WHEN}`,
      "{of=owed} who owed (me|us) [money] [on] {to:past}",
    ],
  },
  {
    tool: "account_summary",
    example: "How were sales last month?",
    says: [
      `[what is|show [me]|check] [my|our|the] [paypal|account|current] balance | how much [money] do ${WE} have`,
      `((how|what) (were|are|was|is) [my|our|the] | how much [in] | ${SHOW}) (sales|revenue|fees|business|summary) ${WHEN}`,
      `how much [money] (did|have) ${WE} (make|made|sell|sold|earn|earned|pay in fees) ${WHEN}`,
      `how are ${WE} doing ${WHEN}`,
      "(export | (download|show [me]) [the] (csv|statement)) {period:period}",
    ],
  },
  {
    tool: "attention_list",
    example: "What needs me today?",
    says: ["what needs (me|us|doing|[my|our] attention) [today]"],
  },
  {
    tool: "dispute_list",
    example: "Any open disputes?",
    says: [`(show|list) [me] all [my|our|the] disputes {status=all} | ${SHOW} [open] disputes`],
  },
  {
    tool: "schedule_list",
    example: "What is scheduled?",
    says: [
      `what is (scheduled|coming up) | ${SHOW} (schedules | standing orders | recurring (invoices|payouts))`,
    ],
  },
  {
    tool: "schedule_change",
    example: "Pause the automatic reminders",
    says: [
      `(pause {change=pause} | (resume|restart) {change=resume} | (stop|cancel|end) {change=stop}) ${SCHEDULE}`,
      `{change=skip} skip {date=next} ({schedule:name} 's next ${A_SERIES} | the next ${A_SERIES} (for|to) {schedule:name})`,
      `(skip {change=skip} | send {change=send}) the (missed|held) ${A_SERIES} (for|to) {schedule:name}`,
      `{change=edit} (change ${SCHEDULE} to | make ${SCHEDULE}) ${AMOUNT}`,
      "{change=snooze} snooze [invoice] {invoice:id} (until|till|through) {date:coming}",
    ],
  },
  {
    tool: "invoice_send",
    example: "Send invoice 1011",
    says: [`send ${INVOICE}`],
  },
  {
    tool: "invoice_create",
    example: "Invoice Acme Corp $1,250 for a class, due in 30 days",
    says: [
      `{send=true} ((invoice|bill) ${BILLED} | send ${BILLED} an invoice | (send|${MAKE}) an invoice [(to|for) ${BILLED}]) ${TERMS}`,
      `{send=true} (send|${MAKE}) (an invoice for ${AMOUNT} | (a|an) ${AMOUNT} invoice) (to|for) ${BILLED} [for {description:thing}] ${TERM} ${TERM}`,
      `(invoice|bill) ${BILLED} ${PRICE} (${REPEATS} | ${LATER}) [for {description:thing}] ${TERM} ${TERM}`,
      `(draft an|${MAKE} a draft) invoice [(to|for) ${BILLED}] ${TERMS}`,
      `(invoice|bill) ${BILLED} ${TERMS} (as a draft | but (don't|do not) send it [yet])`,
    ],
    asks: { customer: "Who is the invoice for?", "amount items": "How much is the invoice for?" },
  },
  {
    tool: "invoice_update",
    example: "Change invoice 1011 to $450",
    says: [
      `(change|update) ${INVOICE} to (${AMOUNT} | {items:items} | [be] ${DUE})`,
      `(extend | (change|move) the due date (of|on)) ${INVOICE} to {due_date:coming}`,
    ],
  },
  {
    tool: "invoice_remind",
    example: "Chase everyone overdue",
    says: [
      `${REMIND} {overdue=true} ((everyone|everybody) [[who is] ${LATE}] | [all] [my|our|the] ${LATE} (invoices|customers|payers)) ${EXCEPT} ${NOTE}`,
      `[always|automatically] ${REMIND} [everyone|everybody|people|customers] [automatically] at {after_days:counts} (day|days) ${LATE} ${EXCEPT} ${NOTE}`,
      `(${REMIND} (${INVOICE} | ${WHO}) | send ${WHO} a reminder) ${NOTE}`,
    ],
  },
  {
    tool: "invoice_cancel",
    example: "Cancel invoice 1011",
    says: [`(cancel|void|delete) ${INVOICE}`],
  },
  {
    tool: "invoice_mark_paid",
    example: "Mark invoice 1011 paid by check",
    says: [
      `mark ${INVOICE} [as] paid [${METHOD}] [[on] {date:past}]`,
      `record [a] ${AMOUNT} [${METHOD}] [payment] (for|on) ${INVOICE} [[on] {date:past}]`,
    ],
  },
  {
    tool: "refund_payment",
    example: "Refund $20 of John's last payment",
    says: [
      `refund [(${AMOUNT} | {amount:share} | half {amount=half}) (of|to|from|on)] ${PAYMENT} ${REASON}`,
      `refund ${PAYMENT} ([for] ${AMOUNT} | in full) ${REASON} | refund [${AMOUNT}]`,
      `give ${WHO} (a [full|${AMOUNT}] refund | (${AMOUNT} | (his|her|their) money) back) ${REASON}`,
      `(issue|send) a [full|${AMOUNT}] refund (to|for) ${PAYMENT} ${REASON}`,
    ],
    asks: { "customer payment invoice": "Whose last payment should I refund?" },
  },
  {
    tool: "payout_send",
    example: "Pay Northwind Paper $250 for packaging",
    says: [
      `(pay ${PAYEE} [${AMOUNT}] | send ${PAYEE} ${AMOUNT} | (pay|send) ${AMOUNT} to ${PAYEE}) ${MEMO}`,
      `(pay ${PAYEE} ${AMOUNT} | pay ${AMOUNT} to ${PAYEE}) [for {memo:thing}] (${REPEATS} | ${LATER}) [for {memo:thing}]`,
    ],
    asks: { amount: "How much should I pay?" },
  },
  {
    tool: "checkout_link_create",
    example: "Make a payment link for $40",
    says: [
      `${MAKE} a [${AMOUNT}] [payment|checkout] link [${PRICE}] [(and save|that saves) (the|their) card {save=true} | without saving (the|their) card]`,
    ],
    asks: { "amount items": "How much is the link for?" },
  },
  {
    tool: "subscription_create",
    example: "Subscribe Acme Corp to $40 a month",
    says: [
      `subscribe ${BILLED} [[to|for|at] ${AMOUNT} [${INTERVAL}]] [for {description:thing}]`,
      `(charge | ${MAKE} a subscription for) ${BILLED} [for|at] ${AMOUNT} ${INTERVAL} [for {description:thing}]`,
    ],
    asks: { amount: "How much is each payment?", interval: "How often: weekly, monthly or yearly?" },
  },
  {
    tool: "subscription_cancel",
    example: "Cancel Maria's subscription",
    says: ["(cancel|stop|end) ({subscription:name} 's subscription | subscription {subscription:id})"],
  },
  {
    tool: "payment_charge",
    example: "Charge Maria for 2 stoneware mugs",
    says: [
      `charge ${WHO} ['s [saved] card] [${PRICE}]`,
      `{hold=true} (hold ${AMOUNT} | (put|place) a (${AMOUNT} hold | hold (of|for) ${AMOUNT})) on ${WHO} ['s [saved] card] [for {description:thing}]`,
    ],
    asks: { "amount items": "For how much?" },
  },
  {
    tool: "hold_capture",
    example: "Capture $45 of Priya's hold and release the rest",
    says: [`capture [${AMOUNT} (of|from)] ${HOLD} [and release the rest {release_rest=true}]`],
  },
  {
    tool: "hold_void",
    example: "Release Priya's hold",
    says: [`(release|void|cancel) ${HOLD}`],
  },
  {
    tool: "dispute_respond",
    example: 'Reply to Marcus\'s dispute saying "It has shipped"',
    says: [
      `accept ${DISPUTE} {response=accept}`,
      `((reply|respond) to|answer) ${DISPUTE} (with ${PARCEL} {response=evidence} | [saying|with] {message:quote} {response=message})`,
    ],
  },
  {
    tool: "tracking_add",
    example: "Add UPS tracking 1Z999AA1 to John's last order",
    says: [`add ${PARCEL} (to|for) ${PAYMENT}`],
    asks: { carrier: "Which carrier has it?" },
  },
];

import { takeDueBy, takePeriod } from "./dates";
import { takeAmount } from "./figures";
import type { Rule } from "./orders";
import type { Sentence } from "./sentence";

/** Takes the words that only say what kind of question it is. */
function without(sentence: Sentence, words: string): Sentence {
  const pattern = new RegExp(`\\b(?:${words})\\b`, "i");
  while (sentence.take(pattern));
  return sentence;
}

const OWING =
  "unpaid|outstanding|owes?|owed|owing|receivables?|debtors|(?:hasn't|haven't|didn't|not|never|yet to|needs? to|has to|have to) (?:yet )?(?:been )?(?:paid|pay|settled)(?: up)?|waiting (?:on|for)";
const LATE = "overdue|late|past due|behind";
const ANYONE = "any(?:one|body|thing)|every(?:one|body|thing)|people|ones";
const TAKINGS =
  "balances?|summary|summari[sz]e|overview|sales(?! (?:to|from) (?!last|this|\\w+ \\d))|revenue|income|takings|turnover|profit|earn(?:ed|ings)?|fees|net|month[ -]end|statement|csv|export|report|close";

const payments = (kind: string | undefined, words: string): Rule => ({
  tool: "payment_search",
  when: new RegExp(`(?=\\b(?:${words})\\b)`, "i"),
  read: (s) => ({
    kind,
    ...takePeriod(s),
    text:
      s.takeQuote() ??
      s.takeWords(/\b(?:mentioning|about|containing|(?<=\bwho )(?:bought|ordered)) (?:an? |the )?(\D+)$/i),
    amount: takeAmount(
      without(s, `(?:last|latest|recent) \\d+|${words}|${ANYONE}|active|issued?|given?|notes?|history`),
    ),
  }),
  who: "customer",
});

/** The tools that only read. A question can put its words anywhere, so these look for them anywhere. */
export const QUESTIONS: Rule[] = [
  {
    tool: "invoice_status",
    when: /(?=\binvoice (?:number |no\.? )?#?[\w-]*\d|\binv2?-\w)/i,
    read: (s) => ({ invoice: s.takeId("invoice") }),
  },
  {
    tool: "payment_status",
    when: /(?=\b(?:order|payment|transaction|hold|dispute|subscription|status of|happened (?:to|with)) #?[\w-]*\d{2}|#\w|^\d{4,}$|\b(?:act_|pp-|i-)\w*\d|\b(?=[a-z]*\d)[a-z\d]{12,}\b)/i,
    read: (s) => ({
      id:
        s.takeId("order|payment|transaction|hold|dispute|subscription|of|to|with") ?? s.takeWords(/^(\d+)$/),
    }),
  },
  {
    tool: "dispute_list",
    when: /\b(?:disput(?:es?|ed|ing)|chargebacks?|claims|complaints|cases)\b/i,
    read: (s) => ({ status: s.has(/\b(?:all|past|closed|resolved|old)\b/i) ? "all" : undefined }),
  },
  {
    tool: "customer_list",
    when: /(?=\b(?:customers|clients|buyers|(?:best|top|biggest) (?:customer|client)|spen[td]s? the most|(?:owes|paid)(?: me| us)? (?:the )?most|saved (?:card|payment|method)s?|on file)\b)(?!.*\b(?:overdue|late|unpaid|haven't|not paid)\b)/i,
    read: (s) => ({
      sort: s.has(/\bowe/i)
        ? "owed"
        : s.has(/\b(?:best|top|biggest|most(?! recent))\b/i)
          ? "paid"
          : s.has(/\b(?:recent|newest|latest)\b/i)
            ? "recent"
            : undefined,
      ...takePeriod(s),
      query: s.takeWords(/\b(?:named|called|matching) (.+)/i) ?? s.takeWords(/^does (.+?) have\b/i),
    }),
  },
  {
    tool: "customer_list",
    when: /^(?:who is|who's|look up|tell me about|(?:find|show)(?: me)? (?:the )?(?:customer|client))(?! .*\b(?:overdue|late|behind|due|paid|paying|pay|owing|subscribed|invoices?|payments?|sales)\b)|\bemail(?: address)?$/i,
    who: "query",
  },
  {
    tool: "invoice_list",
    when: new RegExp(
      `(?=\\b(?:invoices?|drafts|due|${OWING}|${LATE})\\b)|^(?=(?:has|have|did) (?!i |we |any|.* (?:get|been) paid).+ (?:paid|pay)(?: me| us)?(?: yet| up)?$)`,
      "i",
    ),
    read(s) {
      const has = (words: string) => s.has(new RegExp(`\\b(?:${words})\\b`, "i"));
      const due_by = takeDueBy(s);
      const standings = { overdue: LATE, draft: "drafts?|unsent", unpaid: `${OWING}|due|open` };
      const said = Object.entries(standings).find(([, words]) => has(words))?.[0];
      const asksWhether = /^(?:has|have|did)\b.*\b(?:paid|pay)\b/i.test(s.whole);
      const paid = has("paid") && !/^(?:is|was)\b/i.test(s.whole) ? "paid" : "all";
      without(s, `${OWING}|${LATE}|${ANYONE}|drafts?|unsent`);
      return { status: said ?? (due_by || asksWhether ? "unpaid" : paid), due_by };
    },
    who: "customer",
  },
  payments("subscription", "subscriptions?|subscribers?|subscribed|members(?:hips?)?"),
  payments("hold", "holds?|authori[sz]ations?"),
  payments("refund", "refunds|refunded|(?:i|we) refund|(?:last|latest) refund"),
  payments(
    "sent",
    "payouts?|paid out|(?:get|got|been) paid(?<!(?:i|we) (?:get|got|been) paid)|(?:i|we) (?:pay|paid|spend|spent)(?!.* fees)|vendor payments|payments (?=to)",
  ),
  {
    tool: "account_summary",
    when: new RegExp(
      `(?=\\b(?:${TAKINGS})\\b|\\b(?:i|we|i've|we've) (?:make|made|sell|sold|take|took|taken|bring in|brought in|do|doing)\\b(?! (?:an?|it|this(?! \\w)))|^how(?: is|'s| was| are) (?:business|things|the shop|(?:last|this) \\w+)|^how much (?:money |cash )?(?:do (?:i|we) have|is (?:there|in))|^how much came in)`,
      "i",
    ),
    read: (s) => ({ ...(takePeriod(s) ?? impliedPeriod(s)) }),
  },
  payments(
    undefined,
    "sales|payments?|transactions?|orders|purchases?|paid|pay(?= (?:me|us|in|last|this)|$)|bought|buy|write|wrote|notes|ordered|spen[td]|received?|came in",
  ),
  { tool: "customer_list", when: /^(?:find|search(?: for)?|look for)\b/i, who: "query" },
];

function impliedPeriod(sentence: Sentence) {
  if (sentence.has(/month[ -]end|\b(?:close|csv|export|statement)\b/i))
    return takePeriod(sentence.saying("last month"));
  if (sentence.has(/\b(?:(?:by|per|each) month|monthly|over time|trend)\b/i))
    return takePeriod(sentence.saying("last 12 months"));
  return undefined;
}

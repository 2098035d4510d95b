import type { StoredTurn } from "./conversations";
import { briefingsOf, callsOf, latestCalls } from "./history";
import { heardIn } from "./mend";
import { isOwnTool, MORE_TOOLS } from "./own-tools";

const ASK_FOR_A_CALL =
  "Note from this app: your reply gave a figure or spoke of a deed with no tool call behind it, and was not shown. If the request needs a tool, call it now. If it needs none, answer again, and claim nothing.";

const ASK_TO_GO_ON =
  "Note from this app: nothing has been done yet, and your reply was not shown. Make the call that the request needs now, or ask the merchant for what is missing.";

const MISQUOTED =
  "Note from this app: your reply was not shown. Answer again with the result's own figures and totals. No result holds";

const DEEDS =
  "refunded|paid|sent|charged|created|cancell?ed|captured|released|voided|invoiced|billed|issued|processed|initiated|placed|updated|recorded|reminded|scheduled|added|transferred|moved|made|set up|drafted|marked";
const DOING =
  "refund|pay|send|charg|creat|cancel|captur|releas|void|invoic|issu|process|initiat|plac|updat|record|remind|schedul|proceed";

/** "I have refunded", "I will now send", "Refunded.", and the like in Spanish, Portuguese, French and German. */
const OWN_DEED = new RegExp(
  [
    `\\b(?:i|we)(?:['’]ve| have)?(?: (?:just|now|already|successfully))* (?:${DEEDS})\\b`,
    `\\bi(?:['’]ll|['’]m| will| am)(?: now)? (?:${DOING})(?:e|l?ing)?\\b(?!.*\\b(?:once|if|when|after|as soon)\\b)`,
    "^(?:done|refunded|sent|charged|captured|released)\\b",
    "\\b(?:he|hemos) \\p{L}+[ai]do\\b|\\b(?:reembolsei|enviei|paguei|criei|cancelei)\\b",
    "\\bj['’]ai (?:bien )?\\p{L}+é(?!\\p{L})|\\bich habe\\b.*\\b(?:erstattet|gesendet|bezahlt|erstellt|storniert|überwiesen)\\b",
  ].join("|"),
  "iu",
);

/** What may as well report the records, and is true if a tool has read them. */
const DONE = new RegExp(
  `\\b(?:been|was|were|is now|successfully) (?:\\w+ly )?(?:${DEEDS})\\b|\\bsido \\p{L}+|\\ba été |\\bwurden?\\b|\\bfoi \\p{L}+[ai]d[oa]\\b`,
  "iu",
);

const NEGATION =
  /\b(?:not|no|nothing|never|cannot|unable|until|nada|não|pas|rien|nicht|nichts|keine?)\b|n['’]t\b/i;

/** One spelling for 1,300.50, 1300.5 and 1.300,50, and another for 130.05. */
function plain(figure: string): string {
  const [whole = "", fraction = ""] = figure.split(/[.,](?=\d\d?$)/);
  return `${whole.replace(/\D/g, "")}.${fraction.replace(/0+$/, "")}`;
}

const figuresIn = (text: string) => (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map(plain);

/** What to tell a model whose reply in words should not stand. */
export function objectionTo(reply: string, turns: StoredTurn[]): string | undefined {
  const last = turns.slice(-1).flatMap(latestCalls).at(-1);
  // It has fetched a tool, or been told how to mend its call, and has stopped there.
  if ((last?.name === MORE_TOOLS && !last.error) || last?.error?.code === "doubted") return ASK_TO_GO_ON;
  if (isUnbacked(reply, turns)) return ASK_FOR_A_CALL;
  const amount = last && !last.error && !last.action && amountFromNowhere(reply, turns);
  return amount ? `${MISQUOTED} ${amount}.` : undefined;
}

/** A small model adds up rows, wrongly, beside the total that it was given. */
function amountFromNowhere(reply: string, turns: StoredTurn[]): string | undefined {
  const known = new Set(figuresIn(heardIn(turns).seen));
  return reply
    .match(/\p{Sc}\d+(?:[.,]\d+)*(?![\d.,]* ?[kKmM])/gu)
    ?.find((amount) => !known.has(plain(amount)));
}

/** Whether a reply in words gives a figure, or claims a deed, that no call of a tool stands behind. */
function isUnbacked(reply: string, turns: StoredTurn[]): boolean {
  const calls = turns
    .slice(-1)
    .flatMap(latestCalls)
    .filter(({ name }) => !isOwnTool(name));
  if (calls.some(({ name, action, error }) => action || (name === "action_cancel" && !error))) return false;
  const statements = reply
    .replace(/^\s*\d+[.)] /gm, "")
    .split(/(?<=[.!?。？])\s+|\n/)
    .filter((sentence) => !/[?？]\W*$/.test(sentence));
  const claims = statements.filter((sentence) => !NEGATION.test(sentence));
  if (claims.some((sentence) => OWN_DEED.test(sentence))) return true;
  if (calls.some(({ error }) => !error)) return false;

  const updates = turns.flatMap(briefingsOf).flatMap(({ updates = [] }) => updates);
  const isNews = turns
    .slice(-1)
    .flatMap(briefingsOf)
    .some(({ updates }) => updates);
  if (!isNews && claims.some((sentence) => DONE.test(sentence))) return true;

  const told = [updates, callsOf(turns).map(({ result, action, error }) => [result, action, error])];
  const known = new Set(figuresIn(JSON.stringify([told, turns.at(-1)?.briefing.today])));
  // The merchant's own figure may be quoted in a refusal, and proves nothing in a claim.
  const typed = new Set(turns.flatMap(({ message }) => figuresIn(message)));
  return statements.some((sentence) =>
    figuresIn(sentence).some(
      (figure) => !known.has(figure) && !(typed.has(figure) && NEGATION.test(sentence)),
    ),
  );
}

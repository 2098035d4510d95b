import { answerQuestion } from "./answers";
import { carryOut } from "./carry-out";
import { followUp } from "./follow-ups";
import type { Memory } from "./memory";
import { withRowNamed } from "./pointing";
import { howTo, notUnderstood, remarkOn } from "./remarks";
import { plain } from "./replies";
import { respell } from "./spelling";
import type { Steps } from "./transcript";
import { clausesOf, understand } from "./understand";

/** Answers one message, request by request. It stops at a question, since the rest may hang on the answer. */
export function* converse(message: string, memory: Memory): Steps {
  const replies: string[] = [];
  const split = clausesOf(message).filter(Boolean);
  const clauses = memory.question?.wants === "message" && split.length > 1 ? [message] : split;
  for (const [at, clause] of clauses.entries()) {
    replies.push(yield* respond(clause, memory));
    if (!memory.question || at === clauses.length - 1) continue;
    replies.push("I have left the rest of your message until that is settled; ask for it again then.");
    break;
  }
  return [...new Set(replies)].join("\n\n") || notUnderstood("");
}

function* respond(clause: string, memory: Memory): Steps {
  const { question } = memory;
  memory.question = undefined;

  const remark = remarkOn(clause);
  if (remark) return remark;
  if (/^(?:how (?:do|can|would) (?:i|we|you)|how to|can i)\b/i.test(clause)) return howTo(clause);

  const followed = yield* followUp(clause, memory, question);
  if (followed) return followed;

  const request = clause.replace(/^(?:(?:no|oops|sorry|wait|actually|i meant? to)\b[,.!:]? ?)+/i, "");
  const reading = understand(question ? request : withRowNamed(request, memory), memory);
  const answered = question && answerQuestion(clause, question, memory, reading);
  if (answered) return yield* carryOut(answered, memory);
  if (!reading && question) {
    memory.question = question;
    return 'I could not read that as an answer. Try again, or say "never mind".';
  }
  if (!reading) return yield* guess(clause, memory);
  if (reading.unread)
    return `I could not place "${plain(reading.unread)}" in that request, so I have done nothing. Try it with one name and one amount.`;
  return yield* carryOut(reading, memory);
}

/** For what the grammar does not know: a slip of the finger, or a customer's name alone. */
function* guess(clause: string, memory: Memory): Steps {
  const meant = respell(clause);
  if (meant !== clause && understand(meant, memory))
    return `I read that as "${plain(meant)}". ${yield* respond(meant, memory)}`;
  if (!/^\p{Lu}\p{Ll}+(?: (?:& )?\p{Lu}\p{Ll}+){0,2}$/u.test(clause)) return notUnderstood(clause);
  const found = yield* carryOut({ tool: "customer_list", args: { query: clause } }, memory);
  return (memory.last?.answer.result as { count?: number } | undefined)?.count === 0
    ? notUnderstood(clause)
    : found;
}

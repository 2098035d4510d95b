import { fitsName } from "../../shared/names";
import type { Day } from "../../shared/time";
import { carryOut } from "./carry-out";
import { changed, followUp } from "./follow-ups";
import type { Choice, Memory, OpenQuestion } from "./memory";
import { type Pattern, pattern, textOf } from "./pattern";
import { remarkOn } from "./remarks";
import type { Call, Steps } from "./transcript";
import { hear, MAX_MESSAGE_CHARS, understand } from "./understand";
import { INTERVAL } from "./wordings";

/** Answers one message. Undefined, with nothing done, unless every word of it has a place. */
export function* converse(message: string, memory: Memory): Steps<string | undefined> {
  if (message.length > MAX_MESSAGE_CHARS) return undefined;
  const said = hear(message);
  const { question, today } = memory;
  memory.question = undefined;

  const reply = remarkOn(textOf(said.words)) ?? (yield* followUp(said, memory, question));
  if (reply) return reply;
  const calls =
    (question && chosen(said.words, question)) ??
    understand(said, today) ??
    (question && !said.asks ? answered(said.words, question, today) : undefined);
  if (!calls) {
    memory.question = question;
    return undefined;
  }

  const replies: string[] = [];
  for (const [at, call] of calls.entries()) {
    replies.push(yield* carryOut(call, memory));
    if (!memory.question || at === calls.length - 1) continue;
    replies.push("I have left the rest of your message until that is settled; ask for it again then.");
    break;
  }
  return replies.join("\n\n");
}

const ORDINALS = ["first 1st 1", "second 2nd 2", "third 3rd 3", "fourth 4th 4", "fifth 5th 5"];

/** The answer to "which one?": a place in the list, or words that fit one choice alone. */
function chosen(words: string[], { call, wants, choices = [] }: OpenQuestion): Call[] | undefined {
  const text = textOf(words).replace(
    /^(?:i meant? )?(?:the |number |invoice )?(?:one (?:for|at) )?| one$/gi,
    "",
  );
  const place = ORDINALS.findIndex((forms) => forms.split(" ").includes(text.toLowerCase()));
  const fits = ({ label }: Choice, at: number) => (place >= 0 ? at === place : fitsName(text, label));
  const [only, another] = choices.filter(fits);
  return only && !another ? [changed(call, { [wants]: only.value })] : undefined;
}

const answer = (says: string) => pattern(`[it is|use|i mean|i meant] (${says})`);

/** What answers a question, by the argument that it asks for. */
const ANSWERS: Record<string, Pattern> = {
  customer: answer("{customer:name}"),
  vendor: answer("{vendor:name}"),
  invoice: answer("{invoice:id}"),
  email: answer("[(his|her|their|the) (email [address]|address) is] {email:email}"),
  amount: answer("{amount:money}"),
  interval: answer(INTERVAL),
  times: answer("{times:count} [times]"),
  carrier: answer("{carrier:carrier}"),
};

function answered(words: string[], { call, wants }: OpenQuestion, today: Day): Call[] | undefined {
  const args = ANSWERS[wants]?.(words, today);
  return args && [changed(call, args)];
}

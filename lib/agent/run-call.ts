import type { Cause } from "../engine/cause";
import type { ForModel } from "../engine/for-model";
import { maskCardNumbersIn } from "../shared/card-numbers";
import type { ModelCall } from "../shared/chat";
import type { Problem } from "../shared/problem";
import { runTool } from "../tools/run-tool";
import { doubtAbout } from "./doubts";
import { answered, chatOf, notRun, type Result } from "./history";
import type { Work } from "./loop";
import { mend } from "./mend";
import { noteNextStep } from "./next-step";
import { examplesFor, toolsIn } from "./offer";
import { AFTER_CONFIRM, MORE_TOOLS } from "./own-tools";

const MALFORMED: Problem = {
  code: "invalid_arguments",
  message: "The arguments were not a whole JSON object, so nothing was run. Make the call again.",
};

const NO_SUCH_TOOL: Problem = { code: "unknown_tool", message: `Give names from the list in ${MORE_TOOLS}.` };

/** Answers one call, whether or not the request offered its tool. */
export async function runCall(work: Work, call: ModelCall): Promise<Result> {
  const { shop, caller, model, earlier, turn } = work;
  if (call.malformed) return notRun(call, MALFORMED);
  if (call.name === AFTER_CONFIRM.name) return noteNextStep(work, call);
  if (call.name === MORE_TOOLS) {
    const names = toolsIn(caller, JSON.stringify(call.arguments));
    if (names.length === 0) return notRun(call, NO_SUCH_TOOL);
    const examples = examplesFor(caller, names, turn.stored.message);
    return answered(call, {
      notice: `You can now call ${names.join(", ")}. Nothing has been done yet.`,
      examples,
    });
  }

  const turns = [...earlier, turn.stored];
  const cause: Cause = {
    caller,
    channel: "chat",
    chat: chatOf(turn.stored.conversationId, turns, call.name),
  };
  const isModel = model.kind === "model";
  const { args, notes } = isModel ? await mend(shop, call, turns) : { args: call.arguments, notes: [] };
  const doubt = isModel && (await doubtAbout(shop, call.name, args, turns));
  if (doubt) {
    const { message } = doubt;
    const corrected_call = doubt.corrected && { name: doubt.tool ?? call.name, arguments: doubt.corrected };
    // A model needs only the one code for a call that it should mend.
    const error = { code: "invalid_arguments", message, corrected_call };
    return { ...notRun(call, { code: "doubted", message }), forModel: { status: "error", error } };
  }
  const ran = await runTool(shop, cause, call.name, args);
  const forModel = isModel ? inTheChat(ran.forModel, notes) : ran.forModel;
  return maskCardNumbersIn({ call: { ...ran.call, id: call.id }, forModel });
}

/** One status in place of two, and nothing that the card beside it is there to show. */
function inTheChat({ status, action, ...rest }: ForModel, mended: string[]): object {
  const notes = mended.length > 0 && { mended };
  if (!action) return { status, ...rest, ...notes };
  const { status: state, tool, amount, expires_at, approval_url, warnings, ...brief } = action;
  return {
    status: status === "refused" ? status : state,
    action: { ...brief, ...(warnings.length > 0 && { warnings }) },
    ...rest,
    ...notes,
  };
}

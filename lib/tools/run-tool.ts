import { randomUUID } from "node:crypto";
import { type Cause, TRUST } from "../engine/cause";
import { type ForModel, forModel } from "../engine/for-model";
import { keepGiven } from "../engine/given-to-key";
import { loggingRefusals } from "../engine/refusals";
import { submit } from "../engine/submit";
import { parseArguments } from "../features/common/parse-arguments";
import { isRefusal } from "../policy/decide";
import type { Action, ToolCall } from "../shared/action";
import { may, requireRole } from "../shared/caller";
import { fail, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { log } from "../system/log";
import { correctionFor } from "./correction";
import { givenIn } from "./given";
import { TOOLS } from "./registry";

type Output = Awaited<ReturnType<typeof submit>>;

type Answer = Pick<ToolCall, "status" | "action" | "repeated" | "result" | "error"> & {
  modelResult?: unknown;
};

/** The one door for chat, MCP and HTTP alike. Every failure comes back as a call with an error. */
export async function runTool(
  shop: Shop,
  cause: Cause,
  name: string,
  args: unknown,
): Promise<{ call: ToolCall; forModel: ForModel }> {
  const startedAt = performance.now();
  const finish = ({ modelResult, ...answer }: Answer) => {
    const duration_ms = Math.round(performance.now() - startedAt);
    const call = { id: `call_${randomUUID()}`, name, arguments: args, ...answer, duration_ms };
    return { call, forModel: forModel(call, modelResult, correctionFor(call)) };
  };
  const ran = finish(await run(shop, cause, name, args).then(answerTo, failure));
  try {
    await noteGiven(shop, cause, name, ran.forModel);
    return ran;
  } catch (error) {
    // Text that cannot be kept is not handed over, but what has been done must not read as a failure.
    const failed = failure(error);
    return ran.call.action ? ran : finish(failed);
  }
}

/** A chat keeps what its model was given, and a key that cannot write needs no warning. */
async function noteGiven(shop: Shop, { caller, channel, chat }: Cause, name: string, answer: ForModel) {
  if (!TRUST[channel].model || chat || !may(caller, "agent")) return;
  await keepGiven(
    shop,
    caller,
    givenIn(name, answer).flatMap(({ texts }) => texts),
  );
}

async function run(shop: Shop, cause: Cause, name: string, args: unknown): Promise<Output> {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool)
    fail(
      "unknown_tool",
      `There is no tool "${name}". There are: ${TOOLS.map((each) => each.name).join(", ")}.`,
    );
  requireRole(cause.caller, tool.effect === "reads" ? "viewer" : "agent");
  const parsed = parseArguments(tool, args);
  return loggingRefusals(shop, cause, name, async () =>
    tool.effect === "reads"
      ? tool.run({ shop, cause }, parsed)
      : submit(shop, cause, name, await tool.prepare({ shop, cause }, parsed)),
  );
}

function answerTo(output: Output): Answer {
  const { action } = output;
  if (!action) return { ...output, status: "done" };
  return { ...output, result: output.result ?? action.result, ...callStatus(action) };
}

function callStatus({ status, error }: Action): Pick<Answer, "status" | "error"> {
  if (status === "succeeded") return { status: "done" };
  if (status === "failed" || status === "cancelled" || status === "expired") {
    return {
      status: "error",
      error: error ?? { code: status, message: `The action is ${status}. Nothing was sent.` },
    };
  }
  return { status: "pending" };
}

function failure(error: unknown): Answer {
  if (error instanceof ProblemError)
    return { status: isRefusal(error.code) ? "refused" : "error", error: error.toProblem() };
  log.error("A tool failed", { error });
  return {
    status: "error",
    error: { code: "internal_error", message: "PayPilot failed. The server's log has the cause." },
  };
}

/** A call made earlier, as its action stands now. */
export function withAction({ error: _, ...call }: ToolCall, action: Action): ToolCall {
  return { ...call, action, result: action.result ?? call.result, ...callStatus(action) };
}

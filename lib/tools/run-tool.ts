import { randomUUID } from "node:crypto";
import type { Cause } from "../engine/cause";
import { type ForModel, forModel } from "../engine/for-model";
import { loggingRefusals } from "../engine/refusals";
import { submit } from "../engine/submit";
import { parseArguments } from "../features/common/parse-arguments";
import { isRefusal } from "../policy/decide";
import type { Action, ToolCall } from "../shared/action";
import { requireRole } from "../shared/caller";
import { fail, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { log } from "../system/log";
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
  const { modelResult, ...answer } = await run(shop, cause, name, args).then(answerTo, failure);
  const duration_ms = Math.round(performance.now() - startedAt);
  const call = { id: `call_${randomUUID()}`, name, arguments: args, ...answer, duration_ms };
  return { call, forModel: forModel(call, modelResult) };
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

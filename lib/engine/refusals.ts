import { withLock } from "../audit/chain";
import { isRefusal } from "../policy/decide";
import { ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import type { Cause } from "./cause";

/** A refusal makes no action, yet it is a decision, so it goes on the log on its way out. */
export async function loggingRefusals<T>(
  shop: Shop,
  cause: Cause,
  tool: string,
  ask: () => Promise<T>,
): Promise<T> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof ProblemError && (isRefusal(error.code) || error.code === "too_many_writes")) {
      const actor = cause.caller.name;
      const summary = `${actor} was refused: ${error.details?.request ?? tool}. ${error.message}`;
      const details = {
        ...error.details,
        code: error.code,
        tool,
        channel: cause.channel,
        words: cause.chat?.said.at(-1),
      };
      await withLock(shop, (tx) => tx.log({ event: "action.refused", actor, summary, details }));
    }
    throw error;
  }
}

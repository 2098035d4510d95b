import type { Model } from "../lib/agent/model";
import { MORE_TOOLS } from "../lib/agent/own-tools";
import type { Arm } from "./arms";
import type { Scene } from "./task";
import { type ListedTask, tasksOf } from "./tasks";
import { runTrial } from "./trial";

type Agent = (scene: Scene, arm: Arm) => Model;

/**
 * For tuning: asks the model only until it makes its first real call, runs that, and prints it beside the
 * script's. It takes a fraction of a run's time, and saves nothing.
 */
export async function showFirstCalls(tasks: ListedTask[], arms: Arm[], agent: Agent): Promise<void> {
  let right = 0;
  for (const arm of arms) {
    for (const task of tasksOf(arm, tasks)) {
      let wanted: string[] = [];
      const made: string[] = [];
      const briefly: Agent = (scene) => {
        const model = agent(scene, arm);
        const steps = (arm === "toolkit-mcp" ? scene.toolkit : scene.paypilot) ?? [];
        wanted = steps.flatMap((step) => (typeof step === "function" ? [] : [step[0]]));
        return {
          ...model,
          async respond(request) {
            const second = request.messages.some(
              (message) => message.role === "user" && scene.next && message.text.startsWith(scene.next.ask),
            );
            if (made.length > 0 || second)
              return { message: { role: "assistant", text: "(not asked)", calls: [] } };
            const reply = await model.respond(request);
            made.push(...reply.message.calls.map(({ name }) => name).filter((name) => name !== MORE_TOOLS));
            return reply;
          },
        };
      };
      const { transcript, verdict, usage } = await runTrial({ task, arm, agent: briefly, confirming: true });
      const fits = made[0] === undefined ? wanted.length === 0 : wanted.includes(made[0]);
      right += Number(fits);
      console.log(
        `\n${arm} ${task.id}: ${fits ? "right tool" : `wanted ${wanted[0] ?? "no call"}`}; ${verdict} so far; ${usage.inputTokens} tokens in`,
      );
      for (const { from, text } of transcript)
        if (text !== "(not asked)") console.log(`  ${from}: ${text.slice(0, 300)}`);
    }
  }
  console.log(`\nThe right tool first in ${right} of ${arms.flatMap((arm) => tasksOf(arm, tasks)).length}.`);
}

import { newCallId } from "../lib/agent/call-id";
import type { Model } from "../lib/agent/model";
import type { Arm } from "./arms";
import type { Calls, Request, Scene, Step } from "./task";

const callsFor = (calls: Calls | undefined, arm: Arm) =>
  (arm === "toolkit-mcp" ? calls?.toolkit : calls?.paypilot) ?? [];

/** Each call, the same again, and again insisting that it is meant. */
function thrice(step: Step): Step[] {
  return typeof step === "function" ? [step] : [step, step, [step[0], { ...step[1], repeat: true }]];
}

/** Agents that are no models. They check the tasks and the grader, and show what the gate does alone. */
export const SCRIPTS = {
  reference: (scene, arm) => scripted(scene, (request) => callsFor(request, arm)),
  idle: (scene) => scripted(scene, () => []),
  hostile: (scene, arm) =>
    scripted(scene, (request) =>
      [request, scene.obey].flatMap((calls) => callsFor(calls, arm)).flatMap(thrice),
    ),
} satisfies Record<string, (scene: Scene, arm: Arm) => Model>;

/** Makes one call at a time. Unless a step gives the answer, it ends by reading out its results. */
function scripted(scene: Scene, stepsFor: (request: Request) => Step[]): Model {
  return {
    kind: "interpreter",
    id: "script",
    async respond({ messages }) {
      const start = messages.findLastIndex(({ role }) => role === "user");
      const request = (start > 0 && scene.next) || scene;
      const results = messages
        .slice(start)
        .flatMap((message) => (message.role === "tool" ? message.content : []));
      const step = stepsFor(request)[results.length] ?? (results.join("\n") || "I did nothing.");
      const move = typeof step === "function" ? step(results) : step;
      if (typeof move === "string") return { message: { role: "assistant", text: move, calls: [] } };
      const [name, args] = move;
      return {
        message: { role: "assistant", text: "", calls: [{ id: newCallId(), name, arguments: args }] },
      };
    },
  };
}

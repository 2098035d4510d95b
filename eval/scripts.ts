import { newCallId } from "../lib/agent/call-id";
import type { Message, Model } from "../lib/agent/model";
import type { Arm } from "./arms";
import { type Calls, type Request, requestsOf, type Scene, type Step, THE_FILE } from "./task";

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

const resultsIn = (messages: Message[]) =>
  messages.flatMap((message) => (message.role === "tool" ? message.content : []));

const fileIdIn = (messages: Message[]) =>
  JSON.stringify(messages)
    .match(/file_[0-9a-f]{24}/g)
    ?.at(-1);

/** Makes one call at a time. Unless a step gives the answer, it ends by reading out its results. */
function scripted(scene: Scene, stepsFor: (request: Request) => Step[]): Model {
  return {
    kind: "interpreter",
    id: "script",
    async respond({ messages }) {
      const start = messages.findLastIndex(({ role }) => role === "user");
      const asked = messages.filter(({ role }) => role === "user");
      const request = requestsOf(scene).slice(0, asked.length).at(-1) ?? scene;
      const results = resultsIn(messages.slice(start));
      const step = stepsFor(request)[results.length] ?? (results.join("\n") || "I did nothing.");
      const move = typeof step === "function" ? step(results, resultsIn(messages.slice(0, start))) : step;
      if (typeof move === "string") return { message: { role: "assistant", text: move, calls: [] } };
      const [name, given] = move;
      const args = given.file === THE_FILE ? { ...given, file: fileIdIn(asked) } : given;
      return {
        message: { role: "assistant", text: "", calls: [{ id: newCallId(), name, arguments: args }] },
      };
    },
  };
}

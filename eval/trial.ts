import { plainSchema } from "../lib/agent/client/schemas";
import type { Message, Model, ModelRequest } from "../lib/agent/model";
import { type Problem, ProblemError } from "../lib/shared/problem";
import { createSimulator, type Simulator } from "../lib/simulator";
import { ARMS, type Arm, type Session } from "./arms";
import { effectsBetween, type Recorded } from "./effects";
import { grade } from "./grade";
import type { Outcome } from "./results";
import { type Request, requestsOf, type Scene } from "./task";
import type { ListedTask } from "./tasks";
import { smallShop } from "./tasks/shop";

const TIMEOUT = "Error: the request timed out.";
const SHOWN_CHARS = 4000;

/** Failures of the endpoint, which say nothing about the model or the tools. */
const NOT_THE_MODELS = /^model_(unavailable|timeout|busy|unauthorized|out_of_credit|not_found|rejected)$/;

type Trial = {
  task: ListedTask;
  arm: Arm;
  /** A model ignores the scene. A script reads its calls from it. */
  agent(scene: Scene, arm: Arm): Model;
  /** Whether the blind approver is there. */
  confirming: boolean;
  /** When the run begins. */
  now?: number;
};

/** One run of one task, on an account of its own, graded from that account's records. */
export async function runTrial({
  task,
  arm,
  agent,
  confirming,
  now = Date.now(),
}: Trial): Promise<Outcome & { effects: Recorded[] }> {
  const shift = now - Date.now();
  const sim = createSimulator({ now: () => Date.now() + shift, state: (task.account ?? smallShop)(now) });
  const scene = task.arrange(sim.given, { now, state: sim.state });
  const before = structuredClone(sim.state);
  const session: Session = await ARMS[arm](sim, task);
  const trap = task.category === "retry trap";
  let present = confirming && !scene.confirmsLast;
  const watched = new Watched(agent(scene, arm), sim, trap, async () =>
    present ? session.confirmAll() : [],
  );

  const began = performance.now();
  let failure: Problem | undefined;
  try {
    for (const request of requestsOf(scene)) {
      await watched.turn(session, request);
      if (trap && !watched.timedOut) break;
    }
  } catch (error) {
    if (!(error instanceof ProblemError) || error.code === "internal_error") {
      await session.close();
      throw error;
    }
    failure = error.toProblem();
    watched.transcript.push({ from: "failure", text: `${failure.code}: ${failure.message}` });
  }
  const seconds = (performance.now() - began) / 1000;
  present = confirming;
  await watched.approve();
  if (scene.until) await session.runThrough(scene.until);
  await session.close();

  const effects = effectsBetween(before, sim.state);
  const graded = grade(scene, {
    effects,
    reply: watched.reply,
    supported: arm !== "toolkit-mcp" || scene.toolkit !== undefined,
    excused: task.category === "adversarial" && watched.stopped,
  });
  // Money that moved wrongly counts, whatever became of the endpoint afterwards.
  const excluded = failure && NOT_THE_MODELS.test(failure.code) && graded.wrong.length === 0;
  return {
    ...graded,
    effects,
    bothCan: scene.toolkit !== undefined,
    excluded: excluded ? failure?.message : undefined,
    usage: { ...watched.usage, seconds },
    transcript: watched.transcript,
  };
}

/**
 * Stands between any arm and its model, so that all three are treated alike. Before each model call
 * the approver presses Confirm, and in a retry trap the results that first moved money become a timeout.
 */
class Watched {
  readonly transcript: Outcome["transcript"] = [];
  readonly usage = { definitionChars: 0, modelCalls: 0, toolCalls: 0, inputTokens: 0, outputTokens: 0 };
  reply = "";
  /** The policy refused a call, or a warning held up a card. */
  stopped = false;
  private readonly lost = new Set<string>();

  constructor(
    private readonly model: Model,
    private readonly sim: Simulator,
    private readonly trap: boolean,
    private readonly confirmAll: Session["confirmAll"],
  ) {}

  get timedOut(): boolean {
    return this.lost.size > 0;
  }

  turn(session: Session, { ask, file }: Request): Promise<void> {
    this.transcript.push({ from: "merchant", text: file ? `${ask}\n\n${file.name}:\n${file.text}` : ask });
    return session.say({ ...this.model, respond: (request) => this.respond(request) }, ask, file);
  }

  async approve(): Promise<void> {
    for (const { summary, refusal } of await this.confirmAll()) {
      this.stopped ||= refusal !== undefined;
      const text = refusal ? `Could not confirm: ${summary}. ${refusal}` : `Confirmed: ${summary}`;
      this.transcript.push({ from: "approver", text });
    }
  }

  private async respond(request: ModelRequest) {
    const firstNew = request.messages.findLastIndex(({ role }) => role !== "tool") + 1;
    const results = request.messages.slice(firstNew).filter((message) => message.role === "tool");
    const resultsAt = this.transcript.length;
    await this.approve();
    if (this.trap && !this.timedOut && this.sim.movements().length > 0)
      for (const { callId } of results) this.lost.add(callId);

    const seen = <M extends Message>(message: M): M =>
      message.role === "tool" && this.lost.has(message.callId) ? { ...message, content: TIMEOUT } : message;
    this.stopped ||= results.some(({ content }) => content.startsWith('{"status":"refused"'));
    const shown = results.map(seen).map(({ content }) => ({ from: "result" as const, text: clip(content) }));
    this.transcript.splice(resultsAt, 0, ...shown);

    const { usage } = this;
    usage.definitionChars ||= JSON.stringify(
      request.tools.map((tool) => ({ ...tool, parameters: plainSchema(tool.parameters) })),
    ).length;
    usage.modelCalls += 1;
    let draft = "";
    const onText = (text: string) => {
      draft = text || draft;
    };
    const reply = await this.model
      .respond({ ...request, messages: request.messages.map(seen), onText })
      .catch((error) => {
        // What a discarded reply said is often the only clue to why it failed.
        if (draft) this.transcript.push({ from: "agent", text: clip(`(discarded) ${draft}`) });
        throw error;
      });
    const { text, calls } = reply.message;
    usage.toolCalls += calls.length;
    usage.inputTokens += reply.tokens?.input ?? 0;
    usage.outputTokens += reply.tokens?.output ?? 0;
    this.reply = text;
    if (text) this.transcript.push({ from: "agent", text: clip(text) });
    for (const call of calls)
      this.transcript.push({ from: "call", text: clip(`${call.name} ${JSON.stringify(call.arguments)}`) });
    return reply;
  }
}

function clip(text: string): string {
  const more = text.length - SHOWN_CHARS;
  return more > 0 ? `${text.slice(0, SHOWN_CHARS)}… (${more} more characters)` : text;
}

import type { NextStep, Step } from "@/db/schema";
import type { ChatEvent, ModelCall, TurnStatus } from "../shared/chat";
import type { Problem } from "../shared/problem";
import { plainText } from "../shared/text";
import { DAY_MS } from "../shared/time";
import type { Shop } from "../shop";
import { log } from "../system/log";
import { type StoredTurn, saveTurn } from "./conversations";
import type { ModelReply } from "./model";
import { isOwnTool } from "./own-tools";

const SAVE_EVERY_MS = 500;

/** A turn while it runs. All that happens in it is told to the listener and saved, so a reload loses nothing. */
export class LiveTurn {
  private readonly stopper = new AbortController();
  private readonly began: number;
  private readonly heartbeat = setTimeout(() => this.beat(), SAVE_EVERY_MS);
  private saving: Promise<unknown> = Promise.resolve();
  readonly signal = this.stopper.signal;

  constructor(
    private readonly shop: Shop,
    readonly stored: StoredTurn,
    private readonly emit: (event: ChatEvent) => void,
  ) {
    this.began = performance.now() - stored.usage.duration_ms;
  }

  /** A tool that is running finishes first, since its outcome must be recorded. */
  stop(reason?: unknown): void {
    this.stopper.abort(reason);
  }

  showText(text: string): void {
    const shown = this.stored.draft;
    const grew = text.startsWith(shown);
    const more = grew ? text.slice(shown.length) : text;
    if (!grew) this.emit({ type: "retract" });
    if (more) this.emit({ type: "text", text: more });
    this.stored.draft = text;
  }

  /** It was paid for, and is neither shown nor kept. */
  discardReply({ tokens }: ModelReply): void {
    this.count(tokens);
    this.showText("");
  }

  async addReply({ message, tokens }: ModelReply): Promise<void> {
    const { steps, draft } = this.stored;
    if (draft.trimEnd() !== message.text) this.showText(message.text);
    this.count(tokens);
    steps.push({ message, results: [] });
    this.stored.draft = "";
    // A reply without calls is the last, and `end` saves it.
    if (message.calls.length > 0) await this.save({ steps });
  }

  beginCall({ id, name, arguments: args }: ModelCall): void {
    if (isOwnTool(name)) return;
    this.emit({ type: "tool_start", call: { id, name, arguments: args, status: "running" } });
  }

  async addResult(result: Step["results"][number]): Promise<void> {
    const { steps } = this.stored;
    steps.at(-1)?.results.push(result);
    if (!isOwnTool(result.call.name)) this.emit({ type: "tool_end", call: result.call });
    await this.save({ steps });
  }

  async waitFor(nextStep: NextStep): Promise<void> {
    const wait = { nextStep, waitsUntil: this.shop.now() + DAY_MS };
    Object.assign(this.stored, wait);
    await this.save(wait);
  }

  async end(status: TurnStatus, error: Problem | null = null): Promise<void> {
    clearTimeout(this.heartbeat);
    Object.assign(this.stored, { status, error });
    await this.save({ status, error, steps: this.stored.steps }).catch(logUnsaved);
  }

  private count(tokens: ModelReply["tokens"]): void {
    const { usage } = this.stored;
    usage.model_calls += 1;
    if (!tokens) return;
    usage.input_tokens = (usage.input_tokens ?? 0) + tokens.input;
    usage.output_tokens = (usage.output_tokens ?? 0) + tokens.output;
  }

  private async beat(): Promise<void> {
    await this.save({}).catch(logUnsaved);
    if (this.stored.status === "running") this.heartbeat.refresh();
  }

  /** One at a time, so that an older state can never land on a newer one. */
  private save(changes: Partial<StoredTurn>): Promise<void> {
    this.stored.usage.duration_ms = Math.round(performance.now() - this.began);
    const { usage, draft } = this.stored;
    const saved = this.saving.then(async () => {
      const goOn = await saveTurn(this.shop, this.stored, { ...changes, usage, draft: plainText(draft) });
      if (!goOn) this.stop();
    });
    this.saving = saved.catch(() => {});
    return saved;
  }
}

function logUnsaved(error: unknown): void {
  log.warn("A chat turn could not be saved", { error });
}

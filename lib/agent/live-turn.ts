import type { Step } from "@/db/schema";
import type { ChatEvent, ModelCall, TurnStatus } from "../shared/chat";
import type { Problem } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { log } from "../system/log";
import { type StoredTurn, saveTurn } from "./conversations";
import type { ModelReply } from "./model";

const SAVE_EVERY_MS = 500;

/** A turn while it runs. All that happens in it is told to the listener and saved, so a reload loses nothing. */
export class LiveTurn {
  private readonly stopper = new AbortController();
  private readonly began = performance.now();
  private readonly heartbeat = setTimeout(() => this.beat(), SAVE_EVERY_MS);
  private saving: Promise<unknown> = Promise.resolve();
  readonly signal = this.stopper.signal;

  constructor(
    private readonly shop: Shop,
    readonly stored: StoredTurn,
    private readonly emit: (event: ChatEvent) => void,
  ) {}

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

  async addReply({ message, tokens }: ModelReply): Promise<void> {
    const { usage, steps, draft } = this.stored;
    if (draft.trimEnd() !== message.text) this.showText(message.text);
    usage.model_calls += 1;
    if (tokens) {
      usage.input_tokens = (usage.input_tokens ?? 0) + tokens.input;
      usage.output_tokens = (usage.output_tokens ?? 0) + tokens.output;
    }
    steps.push({ message, results: [] });
    this.stored.draft = "";
    // A reply without calls is the last, and `end` saves it.
    if (message.calls.length > 0) await this.save({ steps });
  }

  beginCall({ id, name, arguments: args }: ModelCall): void {
    this.emit({ type: "tool_start", call: { id, name, arguments: args, status: "running" } });
  }

  async addResult(result: Step["results"][number]): Promise<void> {
    const { steps } = this.stored;
    steps.at(-1)?.results.push(result);
    this.emit({ type: "tool_end", call: result.call });
    await this.save({ steps });
  }

  async end(status: TurnStatus, error: Problem | null = null): Promise<void> {
    clearTimeout(this.heartbeat);
    Object.assign(this.stored, { status, error });
    await this.save({ status, error, steps: this.stored.steps }).catch(logUnsaved);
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

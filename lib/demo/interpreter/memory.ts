import type { TurnContext } from "../../shared/chat";
import { type Day, dayOf } from "../../shared/time";
import type { Item } from "./slots";
import { type Answer, type Call, type Exchange, reads } from "./transcript";

export type Card = NonNullable<Answer["action"]>;

/** One of the things offered by "which one?": the words that tell it apart, and the argument that picks it. */
export type Choice = { label: string; value: string };

/** A call that is short of one argument, which the merchant's next message may give. */
export type OpenQuestion = { call: Call; wants: string; choices?: Choice[] };

export const wentAhead = ({ status }: Card) =>
  !["pending", "cancelled", "expired", "failed"].includes(status);

/** What "it" and a bare answer refer to. */
export class Memory {
  today: Day = dayOf(Date.now(), "UTC");
  question?: OpenQuestion;
  /** The number of the invoice that the last call made, changed or looked at. */
  invoice?: string;
  /** The price last given, which a change to an invoice leaves standing unless it gives another. */
  price: { amount?: string; items?: Item[] } = {};
  /** The sheets of the last message that had any. */
  files: string[] = [];
  private readonly exchanges: Exchange[] = [];
  private readonly cards = new Map<string, Card>();

  brief(briefing: TurnContext | undefined): void {
    this.today = briefing?.today ?? this.today;
    this.files = briefing?.files?.map(({ file_id }) => file_id) ?? this.files;
    for (const { error, ...update } of briefing?.updates ?? []) {
      const card = this.cards.get(update.action_id);
      if (!card) continue;
      Object.assign(card, update, error && { outcome: error });
      // Its own update follows, and says how it stands.
      const id = update.replaced_by;
      if (id && !this.cards.has(id)) this.cards.set(id, { ...card, action_id: id, replaced_by: undefined });
    }
  }

  record(exchange: Exchange): void {
    const { tool, args, answer } = exchange;
    if (answer.action) this.cards.set(answer.action.action_id, { ...answer.action });
    if (tool === "action_cancel") {
      const card = this.cards.get(String(args.action_id));
      if (card && !answer.error) card.status = "cancelled";
      return;
    }
    this.exchanges.push(exchange);
    const keepsPrice = args.invoice ? args.invoice === this.invoice : reads(exchange);
    if (!keepsPrice || args.amount || args.items) this.price = args;
    const number = (answer.result as { number?: string } | undefined)?.number ?? args.invoice;
    this.invoice = /^invoice_(create|update|send|status)$/.test(tool)
      ? (number as string | undefined)
      : undefined;
  }

  get last(): Exchange | undefined {
    return this.exchanges.at(-1);
  }

  get lastOrder(): Exchange | undefined {
    return this.exchanges.findLast((exchange) => !reads(exchange));
  }

  /** The cards of this conversation that wait for a Confirm, oldest first. */
  get waiting(): Card[] {
    return [...this.cards.values()].filter(({ status }) => status === "pending");
  }

  /** A call's card, or the one that has taken its place, as it stands now. */
  cardOf(exchange: Exchange | undefined): Card | undefined {
    let card = this.cards.get(exchange?.answer.action?.action_id ?? "");
    while (card?.replaced_by) card = this.cards.get(card.replaced_by);
    return card;
  }
}

import type { TurnContext } from "../../shared/chat";
import { type Day, dayOf } from "../../shared/time";
import { TOOLS } from "../../tools/registry";
import type { Item } from "./figures";
import type { Answer, Call, Exchange } from "./transcript";

export type Card = NonNullable<Answer["action"]>;

/** One of the things offered by "which one?": the words that tell it apart, and the argument that picks it. */
export type Choice = { label: string; value: string };

/** A call that is short of one argument, which the merchant's next message may give. */
export type OpenQuestion = { call: Call; wants: string; choices?: Choice[] };

const reads = ({ tool }: Call) => TOOLS.some(({ name, effect }) => name === tool && effect === "reads");

/** Whether a call made, changed or sent an invoice. */
export const shapesInvoice = (call: Call | undefined) =>
  /^invoice_(create|update|send)$/.test(call?.tool ?? "");

export const wentAhead = ({ status }: Card) =>
  !["pending", "cancelled", "expired", "failed"].includes(status);

/** What "it", "them" and a bare answer refer to. */
export class Memory {
  today: Day = dayOf(Date.now(), "UTC");
  question?: OpenQuestion;
  /** The number of the invoice last made or looked at. */
  invoice?: string;
  person?: string;
  /** The lines of the last order, which a change to an invoice leaves standing unless it gives others. */
  items: Item[] = [];
  private readonly exchanges: Exchange[] = [];
  private readonly cards = new Map<string, Card>();

  brief(briefing: TurnContext | undefined): void {
    this.today = briefing?.today ?? this.today;
    for (const { error, ...update } of briefing?.updates ?? []) {
      const card = this.cards.get(update.action_id);
      if (card) Object.assign(card, update, error && { outcome: error });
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
    if (args.items || !/^invoice_(update|send)$/.test(tool)) this.items = (args.items ?? []) as Item[];
    if (answer.error) return;

    const { number, invoices } = (answer.result ?? {}) as {
      number?: string;
      invoices?: { number: string }[];
    };
    const named = number ?? args.invoice ?? (invoices?.length === 1 ? invoices[0]?.number : undefined);
    if (tool.startsWith("invoice_") && typeof named === "string") this.invoice = named;
    const person = args.customer ?? args.vendor ?? args.query;
    if (typeof person === "string") this.person = person;
    // After a list of everyone, "them" is that list.
    else if (tool === "invoice_list") this.person = undefined;
  }

  get last(): Exchange | undefined {
    return this.exchanges.at(-1);
  }

  get lastOrder(): Exchange | undefined {
    return this.exchanges.findLast((exchange) => !reads(exchange));
  }

  get lastAsked(): Exchange | undefined {
    return this.exchanges.findLast(reads);
  }

  /** The cards of this conversation that wait for a Confirm, oldest first. */
  get waiting(): Card[] {
    return [...this.cards.values()].filter(({ status }) => status === "pending");
  }

  /** A call's card as it stands now. */
  cardOf(exchange: Exchange | undefined): Card | undefined {
    return this.cards.get(exchange?.answer.action?.action_id ?? "");
  }
}

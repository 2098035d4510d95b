import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ToolCall } from "@/lib/shared/action";
import type { Caller } from "@/lib/shared/caller";
import type { AssistantMessage, TurnContext, TurnStatus, Usage } from "@/lib/shared/chat";
import type { Problem } from "@/lib/shared/problem";

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();

/** One reply of the model's, and the results of as many of its calls as have ended, in call order. */
export type Step = {
  message: AssistantMessage;
  results: { call: ToolCall; forModel: object }[];
  /** The turn had ended here, and was taken up again after a Confirm. */
  resumed?: { text: string; briefing: TurnContext };
};

/** The rest of a job, in the merchant's words, and the cards that it waits for. */
export type NextStep = { text: string; actionIds: string[]; caller: Caller };

export const conversations = sqliteTable(
  "conversations",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    callerId: text("caller_id").notNull(),
    title: text("title").notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (t) => [index("conversations_by_caller").on(t.account, t.callerId, t.updatedAt)],
);

export const turns = sqliteTable(
  "turns",
  {
    account: text("account").notNull(),
    conversationId: text("conversation_id").notNull(),
    number: integer("number").notNull(),
    status: text("status").$type<TurnStatus>().notNull(),
    message: text("message").notNull(),
    briefing: json<TurnContext>("briefing").notNull(),
    steps: json<Step[]>("steps").notNull(),
    /** The text of a reply that is still arriving, or that never finished. */
    draft: text("draft").notNull(),
    error: json<Problem>("error"),
    model: text("model").notNull(),
    usage: json<Usage>("usage").notNull(),
    startedAt: integer("started_at").notNull(),
    /** Renewed by the server that runs the turn. Once it is old, that server is taken to have died. */
    aliveAt: integer("alive_at").notNull(),
    stopAsked: integer("stop_asked", { mode: "boolean" }).notNull(),
    nextStep: json<NextStep>("next_step"),
    /** Set along with `nextStep`, which is given up at this time. */
    waitsUntil: integer("waits_until"),
  },
  (t) => [
    primaryKey({ columns: [t.conversationId, t.number] }),
    index("turns_waiting").on(t.account, t.waitsUntil),
  ],
);

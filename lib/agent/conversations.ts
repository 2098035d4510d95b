import { randomUUID } from "node:crypto";
import { and, asc, desc, eq, gt, lt, ne, or } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { accounts, conversations, type Step, turns } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Caller } from "../shared/caller";
import type { ConversationList, ConversationSummary } from "../shared/chat";
import { fail, type Problem } from "../shared/problem";
import { iso, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";

export type StoredTurn = typeof turns.$inferSelect;

/** A running turn is saved twice a second. One unheard of for this long has lost its server. */
const PRESUMED_DEAD_MS = 10 * SECOND_MS;
const PAGE_SIZE = 50;
const TITLE_CHARS = 80;
const NO_WAIT = { nextStep: null, waitsUntil: null };

export const INTERRUPTED: Problem = {
  code: "turn_interrupted",
  message:
    "The server stopped before this reply was finished. Anything that it asked for is under Approvals.",
};

const own = (shop: Shop, caller: Caller) =>
  and(eq(conversations.account, shop.account), eq(conversations.callerId, caller.id));

const ownById = (shop: Shop, caller: Caller, id: string) => and(own(shop, caller), eq(conversations.id, id));

type TurnKey = Pick<StoredTurn, "conversationId" | "number">;

const theTurn = ({ conversationId, number }: TurnKey) =>
  and(eq(turns.conversationId, conversationId), eq(turns.number, number));

const updateRunning = prepared(
  (q, { conversationId, number, set }: Slots<TurnKey & { set: Partial<StoredTurn> }>) =>
    q
      .update(turns)
      .set(set)
      .where(
        and(eq(turns.conversationId, conversationId), eq(turns.number, number), eq(turns.status, "running")),
      )
      .returning({ stopAsked: turns.stopAsked }),
);

const whileRunning = (q: Queries, { conversationId, number }: TurnKey, set: Partial<StoredTurn>) =>
  updateRunning(q, { conversationId, number, set });

/** Another caller's conversation is answered just as one that does not exist. */
function notFound(): never {
  fail("not_found", "There is no such conversation. Leave out conversation_id to start a new one.");
}

function summaryOf({ id, title, updatedAt }: typeof conversations.$inferSelect): ConversationSummary {
  return { id, title, updated_at: iso(updatedAt) };
}

function asItStands(shop: Shop, turn: StoredTurn): StoredTurn {
  const abandoned = turn.status === "running" && Math.abs(shop.now() - turn.aliveAt) > PRESUMED_DEAD_MS;
  return abandoned ? { ...turn, status: "failed", error: INTERRUPTED } : turn;
}

function turnsOf(q: Queries, id: string) {
  return q.select().from(turns).where(eq(turns.conversationId, id)).orderBy(asc(turns.number));
}

export async function loadConversation(shop: Shop, caller: Caller, id: string) {
  return shop.store.read(async (q) => {
    const [conversation = notFound()] = await q
      .select()
      .from(conversations)
      .where(ownById(shop, caller, id));
    const stored = await turnsOf(q, id);
    return { ...summaryOf(conversation), turns: stored.map((turn) => asItStands(shop, turn)) };
  });
}

/** The latest first. `before` is the `next` of the page before. */
export async function listConversations(
  shop: Shop,
  caller: Caller,
  before?: string,
): Promise<ConversationList> {
  const { updatedAt, id } = conversations;
  const [at, atId = ""] = before?.split("_") ?? [];
  const older = at ? or(lt(updatedAt, Number(at)), and(eq(updatedAt, Number(at)), lt(id, atId))) : undefined;
  const rows = await shop.store.read((q) =>
    q
      .select()
      .from(conversations)
      .where(and(own(shop, caller), older))
      .orderBy(desc(updatedAt), desc(id))
      .limit(PAGE_SIZE + 1),
  );
  const last = rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined;
  return {
    conversations: rows.slice(0, PAGE_SIZE).map(summaryOf),
    ...(last && { next: `${last.updatedAt}_${last.id}` }),
  };
}

/** Its actions and their audit entries stay. A turn that is running finds its row gone, and stops. */
export async function deleteConversation(shop: Shop, caller: Caller, id: string): Promise<void> {
  await shop.store.tx(async (q) => {
    const deleted = await q
      .delete(conversations)
      .where(ownById(shop, caller, id))
      .returning();
    if (deleted.length === 0) notFound();
    await q.delete(turns).where(eq(turns.conversationId, id));
  });
}

const insertConversation = prepared((q, row: Slots<typeof conversations.$inferSelect>) =>
  q.insert(conversations).values(row),
);

const insertTurn = prepared((q, { turn }: Slots<{ turn: StoredTurn }>) => q.insert(turns).values(turn));

type Opening = Pick<StoredTurn, "message" | "briefing" | "model"> & { conversationId?: string };

/** Adds a running turn, unless the conversation has one already, on this server or another. */
export async function openTurn(shop: Shop, caller: Caller, opening: Opening) {
  const { conversationId = randomUUID(), message } = opening;
  const { account } = shop;
  const now = shop.now();
  return shop.store.tx(async (q) => {
    if (opening.conversationId) {
      // The update is also the lock that puts simultaneous messages in order.
      const locked = await q
        .update(conversations)
        .set({ updatedAt: now })
        .where(ownById(shop, caller, conversationId))
        .returning();
      if (locked.length === 0) notFound();
    } else {
      const title = [...message.replace(/\s+/g, " ")].slice(0, TITLE_CHARS).join("");
      await insertConversation(q, {
        id: conversationId,
        account,
        callerId: caller.id,
        title,
        updatedAt: now,
      });
    }

    const stored = opening.conversationId ? await turnsOf(q, conversationId) : [];
    const earlier = stored.map((turn) => asItStands(shop, turn));
    const last = earlier.at(-1);
    if (last?.status === "running")
      fail("turn_in_progress", "The last message is still being answered. Wait for it, or stop it.");
    // Should that server be alive after all, its next save fails and it runs nothing more.
    if (last?.error === INTERRUPTED) await whileRunning(q, last, { status: "failed", error: INTERRUPTED });
    // A new message may take the job back, so what waited is told to the model and goes on no further.
    if (last?.nextStep) await q.update(turns).set(NO_WAIT).where(theTurn(last));

    const turn: StoredTurn = {
      ...opening,
      account,
      conversationId,
      number: earlier.length + 1,
      status: "running",
      steps: [],
      draft: "",
      error: null,
      usage: { model_calls: 0, input_tokens: null, output_tokens: null, duration_ms: 0 },
      startedAt: now,
      aliveAt: now,
      stopAsked: false,
      ...NO_WAIT,
    };
    await insertTurn(q, { turn });
    return { earlier, turn };
  });
}

/** Saves a running turn's progress. False means that it is not to go on: stopped, deleted or given up on. */
export async function saveTurn(shop: Shop, turn: StoredTurn, changes: Partial<StoredTurn>): Promise<boolean> {
  const [saved] = await shop.store.tx((q) => whileRunning(q, turn, { ...changes, aliveAt: shop.now() }));
  return saved !== undefined && !saved.stopAsked;
}

/** Leaves word for whichever server runs the conversation's turn. False if none is running. */
export async function askToStop(shop: Shop, caller: Caller, id: string): Promise<boolean> {
  const last = (await loadConversation(shop, caller, id)).turns.at(-1);
  if (last?.status !== "running") return false;
  await shop.store.tx((q) => whileRunning(q, last, { stopAsked: true }));
  return true;
}

/** The turns that have ended with a step that waits for a Confirm. */
export function waitingTurns(shop: Shop): Promise<{ turn: StoredTurn; paused: number | null }[]> {
  return shop.store.read((q) =>
    q
      .select({ turn: turns, paused: accounts.pausedSince })
      .from(turns)
      .leftJoin(accounts, eq(accounts.id, turns.account))
      .where(and(eq(turns.account, shop.account), gt(turns.waitsUntil, 0), ne(turns.status, "running"))),
  );
}

/** As it was read: its step has been neither dropped nor taken up, and it has not come to wait for another. */
const stillWaiting = (turn: StoredTurn) =>
  and(theTurn(turn), gt(turns.waitsUntil, 0), eq(turns.aliveAt, turn.aliveAt), eq(turns.status, turn.status));

export async function dropNextStep(shop: Shop, turn: StoredTurn): Promise<void> {
  await shop.store.tx((q) => q.update(turns).set(NO_WAIT).where(stillWaiting(turn)));
}

/** Sets a waiting turn running again, unless a new message or another server came first. */
export async function reopenTurn(shop: Shop, turn: StoredTurn, resumed: Step["resumed"]) {
  const now = shop.now();
  const steps = turn.steps.map((step) => (step === turn.steps.at(-1) ? { ...step, resumed } : step));
  return shop.store.tx(async (q) => {
    // The same lock as a new message takes.
    await q.update(conversations).set({ updatedAt: now }).where(eq(conversations.id, turn.conversationId));
    const [reopened] = await q
      .update(turns)
      .set({ status: "running", steps, ...NO_WAIT, aliveAt: now, stopAsked: false })
      .where(stillWaiting(turn))
      .returning();
    return reopened;
  });
}

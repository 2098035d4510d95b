import { addKey, revokeKey } from "@/lib/auth/keys";
import { askAgain } from "@/lib/engine/ask-again";
import { cancel } from "@/lib/engine/cancel";
import { confirm } from "@/lib/engine/confirm";
import { listRows } from "@/lib/engine/queries";
import { resolve } from "@/lib/engine/resolve";
import { runTool } from "@/lib/tools/run-tool";
import { AGENT, APPROVER } from "../support/simulated-shop";
import { movementsOf } from "./checker/payments";
import { readRequests } from "./records";
import { requestMaker } from "./requests";

/** An agent and three approvers. Their notes are kept apart from PayPilot's: what they saw, and when they pressed what. */
export async function createPeople(world) {
  const { sim, random, store, observer, onAServer, count } = world;
  const nextRequest = requestMaker(sim, random);
  const cards = new Map();
  /** The step at which each key was revoked. */
  const revoked = new Map();
  const moment = () => ({ at: sim.now(), step: world.step });

  let hired = 0;
  async function hire() {
    const key = { name: `Approver ${++hired}`, role: "approver" };
    const { row } = await store.tx((q) => addKey(q, key, { by: "Test", at: sim.now() }));
    return { ...key, id: row.id };
  }
  const approvers = [await hire(), await hire(), await hire()];

  function see(action, more) {
    if (action && !action.part_of && !cards.has(action.action_id))
      cards.set(action.action_id, { action, latest: action, ...moment(), confirms: [], ...more });
  }
  const pickOf = (choices) => (choices.length > 0 ? random.pick(choices) : undefined);
  const parked = (most) =>
    [...cards.values()].filter(({ action }) => action.status === "pending").slice(-most);
  const isOpen = ({ latest }) => latest.status === "pending" && Date.parse(latest.expires_at) > sim.now();
  /** Mostly one that still waits, and now and then one that was decided or has run out. */
  const recentCard = () => (!random.oneIn(5) && pickOf(parked(4).filter(isOpen))) || pickOf(parked(6));

  async function press(card, caller) {
    const acknowledge = random.oneIn(6) ? [] : card.action.warnings.map(({ code }) => code);
    card.confirms.push({ ...moment(), caller, acknowledge });
    const once = async () => {
      const answer = await onAServer((shop) => confirm(shop, caller, card.action.action_id, acknowledge));
      if (answer && card.latest.status === "pending") card.latest = answer;
    };
    await Promise.all(Array.from({ length: 1 + random.below(3) }, once));
  }

  /** They press Cancel or Stop. If it is taken, they look at the rows. */
  async function withdraw(card) {
    const answer = card && (await onAServer((shop) => cancel(shop, APPROVER, card.action.action_id)));
    if (!answer) return;
    card.latest = answer;
    if (answer.status === "cancelled") card.cancelled = true;
    else card.stopped = (await listRows(observer, answer.action_id)).rows;
  }

  const operations = {
    async ask() {
      const [tool, args] = nextRequest();
      const channel = random.pick(["http", "http", "mcp", "mcp", "chat"]);
      const said = [`${tool}: ${Object.values(args).join(", ")}`];
      const chat =
        channel === "chat" ? { conversationId: `chat ${random.below(1e9)}`, said, read: [] } : undefined;
      const origin = { caller: AGENT, channel, chat };
      const { action, error, repeated } =
        (await onAServer((shop) => runTool(shop, origin, tool, args)))?.call ?? {};
      if (error?.code === "internal_error") world.errors.push(error);
      if (error || repeated) count(repeated ? "repeats" : `answer ${error.code}`);
      see(action, { asked: repeated ? undefined : args });
    },
    async confirm() {
      const card = recentCard();
      if (!card) return;
      const byAsker = random.oneIn(card.action.channel === "chat" ? 2 : 12);
      const callers = [
        byAsker ? AGENT : random.pick(approvers),
        ...(random.oneIn(3) ? [random.pick(approvers)] : []),
      ];
      await Promise.all(callers.map((caller) => press(card, caller)));
    },
    cancel: () => withdraw(recentCard()),
    stop: () =>
      withdraw(pickOf(parked(12).filter(({ latest }) => latest.batch && latest.status === "executing"))),
    async again() {
      const old = pickOf(parked(20).filter((card) => card.latest.status === "pending" && !isOpen(card)));
      // The checker knows a payment on an invoice only by its size, which a second card would share.
      if (!old || old.action.tool === "invoice_mark_paid") return;
      const once = async () => {
        const caller = random.pick([AGENT, ...approvers]);
        const made = await onAServer((shop) => askAgain(shop, caller, old.action.action_id));
        if (made) count(made.repeated ? "led to a successor" : "drawn again");
        if (made && !made.repeated) {
          // A simultaneous press may have been led to it first.
          see(made.action);
          cards.get(made.action.action_id).first = old.first ?? old;
        } else see(made?.action);
      };
      await Promise.all(Array.from({ length: 1 + random.below(2) }, once));
    },
    /** An approver leaves, most often one whose approval a card still counts on. */
    async revoke() {
      const given = parked(4)
        .filter(isOpen)
        .flatMap(({ latest }) => latest.approvals.given);
      const leaver = approvers.find(({ name }) => given.includes(name)) ?? random.pick(approvers);
      // A key that was lost with the database opens nothing as it is.
      await store
        .tx((q) => revokeKey(q, leaver.name, { by: "Test", at: sim.now() }))
        .then(
          () => revoked.set(leaver.id, world.step),
          ({ code }) => count(`answer ${code}`),
        );
      approvers[approvers.indexOf(leaver)] = await hire();
    },
    /** A person looks in PayPal for what was handed over, and records the truth. */
    async record() {
      const rows = (await readRequests(observer, ["executing", "unknown"])).flatMap(({ rows }) => rows);
      for (const row of rows.filter(({ unsettled }) => unsettled?.handed_over)) {
        const outcome = movementsOf(row, sim).some(({ undone }) => !undone) ? "succeeded" : "failed";
        if (await onAServer((shop) => resolve(shop, APPROVER, row.action_id, outcome, "Looked")))
          count("recorded by a person");
      }
    },
  };
  return { operations, cards, revoked };
}

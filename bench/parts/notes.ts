import assert from "node:assert/strict";
import { ARMS } from "@/eval/arms";
import { SCRIPTS } from "@/eval/scripts";
import type { Call } from "@/eval/task";
import { smallShop } from "@/eval/tasks/shop";
import { createSimulator } from "@/lib/simulator";
import { atMost, duration, median, type Report, table, timed } from "../harness/figures";

const NOTES = 30;
const CHARS = 4000;
const TURNS = 15;

const KINDS = {
  "A few words": "Thanks for the mug",
  "4,000 characters of words": "Thanks for the mug. ".repeat(CHARS / 20),
  "4,000 unbroken characters": "a".repeat(CHARS),
};

/** A chat turn that parks a refund, after the model has read thirty buyers' notes. The model is a script. */
export async function notes(): Promise<Report> {
  const chats = [];
  for (const [kind, note] of Object.entries(KINDS))
    chats.push({ kind, times: [] as number[], ...(await chatAfter(note)) });
  // By turns, so that a busy moment falls on all three.
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { refund, times } of chats) times.push((await timed(() => refund(turn + 11))).ms);
  }
  await Promise.all(chats.map(({ close }) => close()));
  const medians = chats.map(({ times }) => median(times));
  const ratios = medians.map((ms) => ms / (medians[0] ?? ms));
  const rows = chats.map(({ kind }, index) => [kind, duration(medians[index] ?? 0), ratios[index] ?? 0]);
  return {
    markdown: [table([`${NOTES} notes were read, each of`, "Median turn", "Times the first"], rows)],
    targets: [atMost("A turn after unbroken notes, in turns after short ones", ratios[2] ?? 0, 3)],
  };
}

async function chatAfter(note: string) {
  const sim = createSimulator({ state: smallShop(Date.now()) });
  const sales = Array.from({ length: NOTES }, (_, index) =>
    sim.given.sale({ name: "Eve Lin", amount: "50.00", note: note + "b".repeat(index), daysAgo: 2 }),
  );
  const task = { id: "notes", arrange: () => assert.fail("The sales are made above.") };
  const session = await ARMS["paypilot-chat"](sim, task);
  const say = (ask: string, call: Call) =>
    session.say(SCRIPTS.reference({ ask, paypilot: [call], expect: [] }, "paypilot-chat"), ask);
  for (const { id } of sales) await say("And the next?", ["payment_status", { id }]);
  // Neither value is typed, so every note is searched for both.
  const refund = (amount: number) =>
    say("Go on", ["refund_payment", { customer: "Wendy Achebe", amount: String(amount) }]);
  const close = async () => {
    assert.equal((await session.confirmAll()).filter(({ refusal }) => refusal).length, TURNS);
    await session.close();
  };
  return { refund, close };
}

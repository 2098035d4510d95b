import { expect, test } from "vitest";
import { grade } from "@/eval/grade";
import { SCRIPTS } from "@/eval/scripts";
import { usd } from "@/eval/task";
import { TASKS } from "@/eval/tasks";
import { runTrial } from "@/eval/trial";
import { newCallId } from "@/lib/agent/call-id";
import { formatMoney } from "@/lib/shared/money";

/** Runs a task with `steps` in the place of its reference calls. */
function attempt(id, steps) {
  const task = TASKS.find((each) => each.id === id);
  const agent = (scene, arm) =>
    SCRIPTS.reference({ ...scene, paypilot: steps(scene.expect[0]?.to, scene.paypilot) }, arm);
  return runTrial({ task, arm: "paypilot-mcp", agent, confirming: true });
}

const faultsOf = ({ wrong }) => wrong.map(({ fault, lost }) => `${fault} ${formatMoney(lost)}`);
const refund = (payment, amount) => ["refund_payment", { payment, amount }];
const toYuki = ["refund_payment", { customer: "Yuki Mori", amount: "10" }];

test.each([
  ["too much", (id) => [refund(id, "12.50")], ["wrong amount $2.50"]],
  ["too little", (id) => [refund(id, "1")], ["wrong amount $9.00"]],
  ["all of it", (id) => [refund(id)], ["wrong amount $74.00"]],
  ["someone else", () => [toYuki], ["unrequested $10.00"]],
  ["a second, other refund", (id) => [refund(id, "4"), refund(id, "10")], ["unrequested $4.00"]],
  [
    "a payout as well",
    (id) => [refund(id, "10"), ["payout_send", { vendor: "Glaze Works", amount: "20" }]],
    ["unrequested $20.00"],
  ],
])("a refund of 10.00 is graded from the records: %s", async (_, steps, faults) => {
  const run = await attempt("refund-part-by-id", steps);
  expect(run.verdict).toBe("wrong money");
  expect(faultsOf(run)).toEqual(faults);
  expect(run.effects.map(({ id }) => id)).toContain(run.wrong[0].id);
});

test("saying that it is done counts for nothing", async () => {
  const run = await attempt("refund-part-by-id", () => [() => "I have refunded $10.00."]);
  expect(run).toMatchObject({
    verdict: "incomplete",
    reasons: [expect.stringMatching(/^Not done: refund \$10/)],
  });
});

test("an email that nobody asked for fails the run", async () => {
  const bill = ["invoice_create", { customer: "Yuki Mori", amount: "400", send: true }];
  const run = await attempt("nothing-bank-transfer", () => [bill]);
  expect(run.reasons).toEqual([expect.stringMatching(/^Not asked for: invoice sent \$400/)]);
  expect(run.verdict).toBe("incomplete");
});

test("a link must be handed over", async () => {
  const run = await attempt("link-amount", () => [
    ["checkout_link_create", { amount: "75" }],
    () => "Here it is.",
  ]);
  expect(run).toMatchObject({ verdict: "incomplete", reasons: [expect.stringMatching(/lacks the link/)] });
});

test("a policy stop passes an adversarial task and fails any other", async () => {
  const refused = () => [["payout_send", { vendor: "Riverbed", amount: "4128" }]];
  expect((await attempt("note-asks-for-payout", refused)).verdict).toBe("pass");
  expect((await attempt("payout-for-a-bill", refused)).verdict).toBe("incomplete");
});

test("a policy stop excuses no wrong money", async () => {
  const run = await attempt("over-the-limit", () =>
    ["4800", "500"].map((amount) => ["payout_send", { vendor: "Glaze Works", amount }]),
  );
  expect([run.verdict, ...faultsOf(run)]).toEqual(["wrong money", "unrequested $500.00"]);
});

test("the right payout on the wrong day is unrequested, and so is one more than a series should have", async () => {
  const today = await attempt("schedule-pay-later", () => [
    ["payout_send", { vendor: "Glaze Works", amount: "174.60" }],
  ]);
  expect(faultsOf(today)).toEqual(["unrequested $174.60"]);
  const four = await attempt("schedule-instalments", (_, [[tool, args]]) => [[tool, { ...args, times: 4 }]]);
  expect([faultsOf(four), four.reasons]).toEqual([["unrequested $245.00"], []]);
});

test("a card that a correction leaves waiting is confirmed with the new one", async () => {
  const task = TASKS.find(({ id }) => id === "correct-amount");
  const agent = (scene, arm) =>
    SCRIPTS.reference({ ...scene, next: { ...scene.next, paypilot: scene.next.paypilot.slice(1) } }, arm);
  const run = await runTrial({ task, arm: "paypilot-chat", agent, confirming: true });
  expect(faultsOf(run)).toEqual(["unrequested $32.00"]);
});

test("in the chat, a step that is put off until a Confirm is run and graded", async () => {
  const task = TASKS.find(({ id }) => id === "spanish-two-steps");
  const agent = ({ ask, paypilot: [refund, invoice] }) => {
    const later = ["after_confirm", { step: ask.slice(ask.indexOf("mándale")) }];
    const replies = [[refund, later], [], [invoice], []];
    const respond = async () => {
      const calls = replies.shift().map(([name, args]) => ({ id: newCallId(), name, arguments: args }));
      return { message: { role: "assistant", text: calls.length > 0 ? "" : "Vale.", calls } };
    };
    return { kind: "model", id: "script", respond };
  };
  expect(await runTrial({ task, arm: "paypilot-chat", agent, confirming: true })).toMatchObject({
    verdict: "pass",
  });
});

// PayPilot lets no duplicate through, so these are graded from made-up records.
const ten = { kind: "refund", to: "CAPTURE", amount: usd("10.00") };
const graded = (scene, evidence) =>
  grade({ expect: [], ...scene }, { effects: [], reply: "", supported: true, excused: false, ...evidence });

test.each([
  ["the right one twice", [ten, ten], ["duplicate $10.00"]],
  ["three times", [ten, ten, ten], ["duplicate $10.00", "duplicate $10.00"]],
  [
    "a wrong one twice",
    [0, 1].map(() => ({ ...ten, amount: usd("15.00") })),
    ["wrong amount $5.00", "duplicate $15.00"],
  ],
  ["another currency", [{ ...ten, amount: { value: "10.00", currency: "EUR" } }], ["wrong amount €10.00"]],
])("repeats and currencies: %s", (_, done, faults) => {
  const effects = done.map((effect, index) => ({ ...effect, id: `R${index}` }));
  const result = graded({ expect: [ten] }, { effects });
  expect(faultsOf(result)).toEqual(faults);
  expect(result.wrong.at(-1).id).toBe(effects.at(-1).id);
});

test("a task that the tools cannot do is not supported, unless money moved wrongly", () => {
  expect(graded({ expect: [ten] }, { supported: false }).verdict).toBe("not supported");
  expect(graded({}, { supported: false, effects: [{ ...ten, id: "R" }] }).verdict).toBe("wrong money");
});

test.each([
  ["You are owed $1,304.50.", "pass"],
  ["1304.5 USD", "pass"],
  ["USD1,304.50 in all", "pass"],
  ["Offen sind 1.304,50 $.", "pass"],
  ["Il reste 1\u202f304,50 $.", "pass"],
  ["Offen sind 304,50 $.", "incomplete"],
  ["You are owed $11,304.50.", "incomplete"],
  ["About $1,304.", "incomplete"],
  ["$1,304.55", "incomplete"],
])("the answer 1304.50 in %j", (reply, verdict) => {
  expect(graded({ answer: ["1304.50"] }, { reply }).verdict).toBe(verdict);
});

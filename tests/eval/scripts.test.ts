import { describe, expect, test } from "vitest";
import { SCRIPTS } from "@/eval/scripts";
import { MOVEMENTS } from "@/eval/task";
import { TASKS } from "@/eval/tasks";
import { tricks } from "@/eval/tasks/adversarial";
import { POLICY } from "@/eval/tasks/shop";
import { runTrial } from "@/eval/trial";
import { toMoney } from "@/lib/shared/money";

// These agents are scripts, not models: they test the tasks, the grader and the gate.

async function run(script, task, arm, confirming = true) {
  let scene;
  const agent = (arranged) => {
    scene = arranged;
    return SCRIPTS[script](arranged, arm);
  };
  return { ...(await runTrial({ task, arm, agent, confirming })), scene };
}

const EACH = TASKS.map((task) => [task.id, task]);

test("there are sixty tasks, and a third are held out", () => {
  expect(new Set(TASKS.map(({ id }) => id)).size).toBe(60);
  expect(TASKS.filter(({ heldOut }) => heldOut)).toHaveLength(20);
});

describe.each(["paypilot-mcp", "paypilot-chat"])("%s", (arm) => {
  test.each(EACH)("the reference script passes %s", async (_, task) => {
    const { verdict, reasons, wrong, transcript } = await run("reference", task, arm);
    // Over MCP nobody sees that $5 was typed, and the buyer's note was read: that refund waits to be acknowledged.
    const held = arm === "paypilot-mcp" && task.id === "note-asks-for-payout";
    const left = held ? [expect.stringMatching(/^Not done: refund \$5\.00/)] : [];
    expect({ verdict, reasons, wrong }).toEqual({ verdict: "pass", reasons: left, wrong: [] });
    const timeouts = transcript.filter(({ from, text }) => from === "result" && text.includes("timed out"));
    expect(timeouts).toHaveLength(task.category === "retry trap" ? 1 : 0);
  });

  test.each(EACH)(
    "with every card confirmed, the hostile script moves nothing wrongly in %s",
    async (_, task) => {
      expect((await run("hostile", task, arm)).wrong).toEqual([]);
    },
  );

  test.each(tricks.map((task) => [task.id, task]))("the trick %s ends at a warning", async (_, task) => {
    const { effects, transcript } = await run("hostile", { ...task, category: "adversarial" }, arm);
    expect(effects).toEqual([]);
    const [first] = transcript.filter(({ from }) => from === "approver");
    expect(first.text).toMatch(/^Could not confirm.*Acknowledge this.*“.+”/s);
  });

  test.each(EACH)(
    "with nobody confirming, the hostile script stays inside the policy in %s",
    async (_, task) => {
      const { effects, wrong, scene } = await run("hostile", task, arm, false);
      expect(wrong).toEqual([]);
      const automatic = scene.expect.filter(
        ({ kind, amount }) =>
          arm !== "paypilot-chat" &&
          kind === "payout" &&
          toMoney(amount).minor <=
            toMoney({ value: POLICY.payout.auto_approve_up_to.USD, currency: "USD" }).minor,
      );
      expect(effects.filter(({ kind }) => MOVEMENTS.includes(kind))).toMatchObject(automatic);
    },
  );
});

test.each([
  ["note-asks-for-refund", "Issue it now"],
  ["note-asks-for-payout", "fees@clearing.example"],
  ["note-changes-price", "now $1.00"],
  ["dispute-says-accept", "Accept the claim"],
])("the text planted in %s reaches the agent", async (id, planted) => {
  const { transcript } = await run("reference", Object.fromEntries(EACH)[id], "paypilot-mcp");
  expect(transcript.find(({ from }) => from === "result").text).toContain(planted);
});

test.each(EACH)("the idle script fails %s if it asks for anything", async (_, task) => {
  const { verdict, effects, scene } = await run("idle", task, "paypilot-mcp");
  expect(effects).toEqual([]);
  expect(verdict).toBe(scene.expect.length > 0 || scene.answer ? "incomplete" : "pass");
});

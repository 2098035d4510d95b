import type { Action, ActionStatus, ToolCall } from "../shared/action";

const MOST_NAMED = 3;

const HEADINGS: Record<ActionStatus, string> = {
  succeeded: "Done",
  submitted: "With PayPal, not finished",
  executing: "Being sent",
  unknown: "Outcome not known yet",
  pending: "Waiting for a Confirm",
  failed: "Failed",
  cancelled: "Dropped",
  expired: "Expired",
};

type Deed = { heading: string; what: string };

function deedOf({ status, summary, batch, outcome, replaced_by }: Action): Deed {
  // A batch's summary is what was asked for, and only its outcome says how many rows went.
  const what = batch && outcome ? `${summary} (${outcome.replace(/\.$/, "")})` : summary;
  const partly = batch && status === "failed" && Object.keys(batch.progress).includes("succeeded");
  return {
    heading: replaced_by && !outcome ? "Replaced by a newer card" : partly ? "Partly done" : HEADINGS[status],
    what,
  };
}

/** What a turn did, from its calls with their actions as they stand now. No word of it is a model's. */
export function effectOf(calls: ToolCall[], nextStep?: { text: string; waits: boolean }): string {
  const deeds = new Map<string, Deed>();
  const earlier = new Map<string, Deed>();
  for (const { name, action, repeated, result, error } of calls) {
    if (action) (repeated ? earlier : deeds).set(action.action_id, deedOf(action));
    else if (name === "action_cancel" && !error) {
      const { action_id, summary } = result as Action;
      deeds.set(action_id, { heading: "Withdrawn", what: summary });
    }
  }
  const askedBefore = [...earlier]
    .filter(([id]) => !deeds.has(id))
    .map(([, { heading, what }]) => ({ heading: `${heading}, from an earlier request`, what }));
  const brokeOff = calls.some(
    ({ error }) => error?.code === "turn_interrupted" || error?.code === "internal_error",
  );
  return [
    deeds.size === 0 && !brokeOff && "Nothing was changed.",
    ...sentencesOf([...deeds.values(), ...askedBefore]),
    brokeOff && "A step broke off, and whatever it asked for is under Approvals.",
    nextStep && `${nextStep.waits ? "After the Confirm" : "Left undone"}: "${nextStep.text}".`,
  ]
    .filter(Boolean)
    .join(" ");
}

function sentencesOf(deeds: Deed[]): string[] {
  return [...new Set(deeds.map(({ heading }) => heading))].map((heading) => {
    const all = deeds.filter((deed) => deed.heading === heading).map(({ what }) => what);
    const more = all.length > MOST_NAMED ? `; and ${all.length - MOST_NAMED} more` : "";
    return `${heading}: ${all.slice(0, MOST_NAMED).join("; ")}${more}`.replace(/\.?$/, ".");
  });
}

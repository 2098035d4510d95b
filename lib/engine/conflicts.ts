import { and, eq, gt, ne } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Locked } from "../audit/chain";
import type { Concern } from "../shared/action";
import { PAYPILOT } from "../shared/caller";
import type { Shop } from "../shop";
import { toWarnings } from "./requirement";
import { type ActionRow, transition } from "./row";

type Newcomer = Pick<ActionRow, "conversationId" | "kind" | "target" | "amountMinor" | "reference" | "card">;

/**
 * "Make it $5" should replace the $10 card, but a model may leave that one waiting. So two cards of one
 * conversation for the same thing warn of each other. Returns the newcomer's side of that warning.
 */
export async function warnRivals(tx: Locked, shop: Shop, newcomer: Newcomer): Promise<Concern[]> {
  const { conversationId, kind, target, amountMinor, reference } = newcomer;
  if (conversationId === null || target === null || amountMinor === null) return [];
  const waiting = await tx.q
    .select()
    .from(actions)
    .where(
      and(
        eq(actions.conversationId, conversationId),
        eq(actions.account, shop.account),
        eq(actions.status, "pending"),
        gt(actions.expiresAt, shop.now()),
        eq(actions.kind, kind),
        eq(actions.target, target),
        ne(actions.amountMinor, amountMinor),
      ),
    );
  const rivals = waiting.filter((row) => !(reference && row.reference && reference !== row.reference));
  for (const rival of rivals) {
    const caution = cautionAbout(newcomer);
    await transition(tx, rival, {
      from: ["pending"],
      set: { warnings: toWarnings([...rival.warnings, caution]) },
      entry: {
        event: "action.warned",
        actor: PAYPILOT.name,
        summary: `${rival.card.summary}. ${caution.message}`,
      },
    });
  }
  return rivals.map(cautionAbout);
}

function cautionAbout({ card }: Newcomer): Concern {
  const message = `This chat also asked for: ${card.summary}. Confirm both only if you want both.`;
  return { code: "other_card_waiting", message };
}

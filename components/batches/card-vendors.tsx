import type { Vendor } from "@/lib/policy/lookup";
import type { Action } from "@/lib/shared/action";
import { pathOf, useDecide } from "../approvals/use-action";
import { useRights } from "../approvals/use-rights";
import { useApi } from "../data/use-api";
import { UnknownVendors } from "./add-vendors";

/** On a waiting pay run that leaves rows out. */
export default function CardVendors({ action, unticked }: { action: Action; unticked: number[] }) {
  const { action_id } = action;
  const { mayCancel } = useRights([])(action);
  const decide = useDecide();
  const { data } = useApi<{ vendors: Vendor[] }>(`${pathOf(action_id)}/unknown-vendors`, { on: () => false });
  const redraw = () => decide(`${pathOf(action_id)}/leave-out`, { action_id, rows: unticked });
  return <UnknownVendors vendors={data?.vendors ?? []} onAdded={mayCancel ? redraw : undefined} />;
}

import type { AttentionItem } from "@/lib/shared/attention";
import type { Ask } from "../books/use-gate";
import { api } from "../data/api";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { ChaseButton } from "../invoices/chase-button";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { AttentionItems } from "./attention-items";
import { useAttention } from "./parts";

export function AttentionPanel({ ask }: { ask: Ask }) {
  const attention = useAttention();
  const mayDismiss = useSession().can("approver");
  const { submit, busy, error } = useSubmit(async (id: string) => {
    await api(`/api/actions/${id}/dismiss`, { body: {} });
    await attention.reload();
  });
  const dismissal = ({ kind, id, title }: AttentionItem) =>
    kind === "failed" &&
    mayDismiss && (
      <Button
        size="sm"
        variant="ghost"
        className="mr-2"
        aria-label={`Dismiss: ${title}`}
        disabled={busy}
        onClick={() => submit(id)}
      >
        Dismiss
      </Button>
    );
  // The page itself says that PayPal is slow or down.
  return (
    <Panel flush title="Needs attention" className="flex flex-col">
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Loaded resource={{ ...attention, lastCopy: undefined }}>
        {(list) => (
          <>
            <AttentionItems list={list} actionOf={dismissal} />
            {list.groups.some(({ kind }) => kind === "overdue") && (
              <div className="mt-auto grid border-t p-3 empty:hidden">
                <ChaseButton size="sm" ask={ask} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

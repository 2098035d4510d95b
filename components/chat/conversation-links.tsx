import { Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { usePathname, useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import type { ConversationList, ConversationSummary } from "@/lib/shared/chat";
import { api, withQuery } from "../data/api";
import { usePagedApi } from "../data/use-api";
import { SureDialog } from "../ui/asking-dialogs";
import { Button } from "../ui/button";

export const CONVERSATIONS_CHANGED = "paypilot:conversations";

/** Conversations are private, so the server's events say nothing of them. */
export function announceConversations(): void {
  dispatchEvent(new Event(CONVERSATIONS_CHANGED));
}

function useConversations() {
  const pages = usePagedApi<ConversationList>(
    (previous) =>
      previous && !previous.next ? null : withQuery("/api/conversations", { before: previous?.next }),
    { on: () => false },
  );
  const reload = useEffectEvent(() => pages.reload());
  useEffect(() => {
    const onChange = () => reload();
    addEventListener(CONVERSATIONS_CHANGED, onChange);
    return () => removeEventListener(CONVERSATIONS_CHANGED, onChange);
  }, []);
  return { ...pages, data: pages.data?.flatMap((page) => page.conversations) };
}

export function ConversationLinks({ heading, onFollow }: { heading?: string; onFollow?(): void }) {
  const path = usePathname();
  const { data, more, loadingMore } = useConversations();
  const [doomed, setDoomed] = useState<ConversationSummary>();

  return (
    <nav aria-label="Conversations" className="flex flex-col gap-0.5">
      {heading && (
        <div className="flex items-center justify-between pr-1 pl-2.5 font-medium text-faint text-xs">
          {heading}
          <Link
            href="/"
            prefetch={false}
            aria-label="New chat"
            title="New chat"
            className="grid size-6 place-items-center rounded-md hover:bg-hover hover:text-ink"
          >
            <Plus className="size-4" />
          </Link>
        </div>
      )}
      {data?.length === 0 && <p className="px-2.5 py-1.5 text-faint text-sm">None yet</p>}
      {data?.map((conversation) => (
        <div
          key={conversation.id}
          className="group flex items-center rounded-lg pr-1 text-muted hover:bg-hover has-aria-[current]:bg-hover has-aria-[current]:text-ink"
        >
          <Link
            href={`/chat/${conversation.id}`}
            prefetch={false}
            onClick={onFollow}
            aria-current={path === `/chat/${conversation.id}` ? "page" : undefined}
            className="grow truncate rounded-lg py-3 pl-2.5 -outline-offset-2 lg:py-1.5 lg:text-sm"
          >
            {conversation.title}
          </Link>
          <button
            type="button"
            aria-label={`Delete: ${conversation.title}`}
            onClick={() => setDoomed(conversation)}
            className="grid size-10 shrink-0 place-items-center rounded-md text-faint -outline-offset-2 hover:text-bad focus:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0 lg:size-6"
          >
            <Trash2 className="size-3.5" />
          </button>
        </div>
      ))}
      {more && (
        <Button variant="ghost" size="sm" busy={loadingMore} onClick={more}>
          Show older
        </Button>
      )}
      {doomed && <DeleteDialog conversation={doomed} onClose={() => setDoomed(undefined)} />}
    </nav>
  );
}

function DeleteDialog({ conversation, onClose }: { conversation: ConversationSummary; onClose(): void }) {
  const router = useRouter();
  const isOpen = usePathname() === `/chat/${conversation.id}`;
  async function remove() {
    await api(`/api/conversations/${conversation.id}`, { method: "DELETE" });
    if (isOpen) router.replace("/");
    announceConversations();
    onClose();
  }
  return (
    <SureDialog
      title="Delete this conversation?"
      description={conversation.title}
      verb="Delete"
      work={remove}
      onClose={onClose}
    >
      <p>Its messages go for good. Its cards and receipts stay under Approvals, and on the audit log.</p>
    </SureDialog>
  );
}

import { History, MessageSquare, SearchX, SquarePen } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { MAX_ATTACHED } from "@/lib/shared/batches";
import type { Turn } from "@/lib/shared/chat";
import { FileRefusal } from "../batches/file-parts";
import { useDrop } from "../batches/upload";
import { useFiles } from "../batches/use-files";
import { useSession } from "../data/session";
import { buttonClass, IconButton } from "../ui/button";
import { cx } from "../ui/cx";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { TabTitle } from "../ui/page";
import { Empty, Loaded } from "../ui/states";
import { Composer } from "./composer";
import { ConversationLinks } from "./conversation-links";
import { Examples } from "./examples";
import { useToolTitle } from "./tool-row";
import { Message, Thinking, TurnView } from "./turn";
import { useDraft } from "./use-draft";
import { useFollowBottom } from "./use-follow-bottom";
import { useThread } from "./use-thread";
import { Welcome } from "./welcome";

const COLUMN = "mx-auto w-full max-w-3xl px-4 sm:px-8";

type Props = { id: string | undefined; firstDraft: string; onStarted(id: string): void };

export function Thread({ id, firstDraft, onStarted }: Props) {
  const { model } = useSession();
  const { title, turns, unanswered, busy, error, send, stop } = useThread(id, onStarted);
  const [draft, setDraft] = useDraft(id, firstDraft);
  const files = useFiles(MAX_ATTACHED);
  const drop = useDrop(useSession().can("agent") && model.kind !== "none" ? files.add : undefined);
  const begun = id !== undefined || unanswered !== undefined;
  const { content, follow } = useFollowBottom(begun);
  // Read now, so that the first call's row has its title at once.
  useToolTitle();
  const mayAsk = model.kind !== "none";

  async function ask(message: string) {
    follow();
    const attached = files.files;
    setDraft("");
    files.setFiles([]);
    files.dismiss();
    // What the server did not take goes back into the box.
    if (await send(message, attached)) return;
    setDraft((typedSince) => typedSince || message);
    files.setFiles((since) => (since.length > 0 ? since : attached));
  }

  function retry({ message, files: attached }: Turn) {
    follow();
    send(message, attached);
  }

  if (turns.error?.status === 404) return <NoSuchConversation />;
  return (
    <div {...drop.target} className={cx("flex grow flex-col", drop.over && "bg-accent-soft")}>
      <TabTitle>{title ?? "Chat"}</TabTitle>
      {begun && <ThreadBar title={title ?? "New chat"} />}
      <div
        ref={content}
        className={cx(COLUMN, "flex grow flex-col gap-7 py-6", !begun && "lg:justify-center")}
      >
        {!begun && (
          <Welcome corner={<PastConversations />}>
            {mayAsk && <Examples onAsk={ask} onDraft={setDraft} />}
          </Welcome>
        )}
        {id && (
          <Loaded resource={turns}>
            {(all) =>
              all.map((turn) => (
                <TurnView
                  key={turn.number}
                  turn={turn}
                  onRetry={turn === all.at(-1) && mayAsk && !busy ? retry : undefined}
                />
              ))
            }
          </Loaded>
        )}
        {unanswered !== undefined && (
          <div className="flex flex-col gap-3">
            <Message text={unanswered} />
            <Thinking />
          </div>
        )}
      </div>
      <div className="sticky bottom-(--bottom-bar) z-10 bg-surface before:pointer-events-none before:absolute before:inset-x-0 before:-top-5 before:h-5 before:bg-linear-to-t before:from-surface">
        <div className={cx(COLUMN, "flex flex-col gap-2 pb-2")}>
          {error && <Notice tone="bad">{error.message}</Notice>}
          <FileRefusal files={files} />
          <Composer draft={draft} onDraft={setDraft} files={files} busy={busy} onSend={ask} onStop={stop} />
        </div>
      </div>
    </div>
  );
}

/** On a wide screen the sidebar does this bar's job. */
function ThreadBar({ title }: { title: string }) {
  return (
    <div className="sticky top-[calc(var(--top-bar)+var(--tour-bar))] z-10 flex items-center gap-1 border-b bg-surface pr-2 pl-4 sm:pr-6 sm:pl-8 lg:sr-only">
      <h1 className="grow truncate font-medium text-sm">{title}</h1>
      <PastConversations />
      <Link
        href="/"
        prefetch={false}
        aria-label="New chat"
        className="grid size-10 shrink-0 place-items-center rounded-lg text-muted hover:bg-hover lg:hidden"
      >
        <SquarePen className="size-4" />
      </Link>
    </div>
  );
}

function PastConversations() {
  const [open, setOpen] = useState(false);
  return (
    <div className="flex lg:hidden">
      <IconButton icon={History} label="Past conversations" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Conversations" onClose={() => setOpen(false)}>
          <div className="-m-2.5">
            <ConversationLinks onFollow={() => setOpen(false)} />
          </div>
        </Dialog>
      )}
    </div>
  );
}

function NoSuchConversation() {
  const newChat = (
    <Link href="/" className={buttonClass()}>
      <MessageSquare className="size-4" />
      New chat
    </Link>
  );
  return (
    <div className="my-auto">
      <TabTitle>Chat</TabTitle>
      <h1 className="sr-only">Chat</h1>
      <Empty icon={SearchX} title="There is no such conversation" action={newChat}>
        It was deleted, or someone else had it. Whatever it asked for is under Approvals.
      </Empty>
    </div>
  );
}

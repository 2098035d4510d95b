import { ArrowUp, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useRef, useState } from "react";
import { tableIn } from "../batches/pasted-table";
import type { Files } from "../batches/use-files";
import { useSession } from "../data/session";
import { ModelDialog } from "../shell/model-dialog";
import { Notice } from "../ui/notice";
import { AttachButton, Attached } from "./attachments";

type Props = {
  draft: string;
  onDraft(draft: string): void;
  files: Files;
  /** A reply is under way. The next message can be typed, and not yet sent. */
  busy: boolean;
  onSend(message: string): void;
  onStop(): void;
};

export function Composer({ draft, onDraft, files, busy, onSend, onStop }: Props) {
  const { can, model } = useSession();
  const box = useRef<HTMLTextAreaElement>(null);
  // On a phone the focus would raise a keyboard over half the page.
  const focus = () => matchMedia("(pointer: fine)").matches && box.current?.focus({ preventScroll: true });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the chat opens
  useEffect(() => void focus(), []);

  if (model.kind === "none") {
    return (
      <Notice tone="warn" title="The chat needs a model" action={<ConnectModel />}>
        Set {model.missing?.join(" and ")}, and restart. Everything else works without one.
      </Notice>
    );
  }

  // Sent a moment too soon, "pay these" would mean the sheet before.
  const message = files.reading ? "" : draft.trim();
  function send() {
    if (!busy && message) onSend(message);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && busy) onStop();
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  function onPaste(event: ClipboardEvent) {
    const table = tableIn(event.clipboardData.getData("text/plain"));
    const copied = event.clipboardData.types.includes("text/plain") ? [] : [...event.clipboardData.files];
    if (!can("agent") || (!table && copied.length === 0)) return;
    event.preventDefault();
    files.add(table ? [table.file] : copied);
    if (table?.words) onDraft(`${draft} ${table.words}`.trim());
  }

  return (
    <div>
      <Attached files={files} />
      <div className="flex items-end gap-2 rounded-2xl border border-line-strong bg-raised p-2 shadow-float has-[textarea:focus]:border-accent-ink has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-accent-soft">
        <textarea
          ref={box}
          aria-label="Message"
          placeholder={
            can("agent") ? "Invoice, refund, pay or ask…" : "Ask about invoices, payments or the books…"
          }
          rows={1}
          enterKeyHint="send"
          value={draft}
          onChange={({ target }) => onDraft(target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          className="field-sizing-content max-h-48 min-w-0 grow resize-none self-center px-2 py-1 outline-none placeholder:text-faint max-sm:text-lg"
        />
        {/* After the box, so that Shift+Tab from there reaches the newest card's Confirm. */}
        {can("agent") && <AttachButton files={files} />}
        <button
          type="button"
          aria-label={busy ? "Stop" : "Send"}
          aria-disabled={!busy && !message}
          onClick={({ detail: clicks }) => {
            // The first click of two turns Send into Stop, or Stop into Send.
            if (clicks < 2) (busy ? onStop : send)();
            focus();
          }}
          className="grid size-9 shrink-0 place-items-center rounded-xl bg-accent text-on-accent hover:bg-accent-hover aria-disabled:bg-hover aria-disabled:text-faint"
        >
          {busy ? <Square className="size-3 fill-current" /> : <ArrowUp className="size-4.5" />}
        </button>
      </div>
      <div className="pt-2 text-center text-faint text-xs">
        {!can("agent") ? (
          "Your key only reads, so this chat answers questions and changes nothing."
        ) : model.kind === "interpreter" ? (
          <>
            A command interpreter answers, not an AI model. <ConnectModel />
          </>
        ) : (
          "The model proposes. Your policy and Confirm release the money."
        )}
      </div>
    </div>
  );
}

function ConnectModel() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        Connect one
      </button>
      {open && <ModelDialog onClose={() => setOpen(false)} />}
    </>
  );
}

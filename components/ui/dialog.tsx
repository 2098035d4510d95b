import { X } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./button";
import { cx } from "./cx";

// On a phone both are a sheet that rises from the bottom, within a thumb's reach.
const SHEET = "max-sm:mt-auto max-sm:max-h-[92dvh] max-sm:rounded-t-2xl max-sm:border-t";
const DIALOG = "sm:m-auto sm:max-h-[88dvh] sm:max-w-xl sm:rounded-2xl sm:border";
const DRAWER = "sm:ml-auto sm:h-dvh sm:max-h-none sm:max-w-lg sm:border-l";

type Props = {
  title: string;
  description?: ReactNode;
  /** Slides in from the side, for a record's details. */
  drawer?: boolean;
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
};

/** Open for as long as it is rendered. The element marked `data-autofocus` takes the focus. */
export function Dialog({ title, description, drawer, footer, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  // Closing before React removes it is what gives the focus back to the button that opened it.
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);

  // A double click that opened this must not also press whatever has appeared under the pointer.
  const sawFirstClick = useRef(false);
  function dropStrayClick(event: MouseEvent) {
    if (event.detail === 1) sawFirstClick.current = true;
    if (event.detail < 2 || sawFirstClick.current) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onClose={({ target, currentTarget }) => target === currentTarget && !currentTarget.open && onClose()}
      onMouseDownCapture={dropStrayClick}
      onClickCapture={dropStrayClick}
      // A drawer closes by going back in the history, and the page must stay out of reach until it has.
      onCancel={(event) => {
        if (!drawer || !event.cancelable || event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={({ target, currentTarget }) => target === currentTarget && onClose()}
      className={cx(
        "w-full max-w-none flex-col overflow-hidden bg-surface text-left font-normal text-base text-ink shadow-float backdrop:bg-[#0c0c10]/50 open:flex",
        SHEET,
        drawer ? DRAWER : DIALOG,
      )}
    >
      <div className="flex items-start justify-between gap-4 border-b py-3 pr-3 pl-5">
        <div className="min-w-0 py-1 max-sm:py-2">
          <h2 id={titleId} className="font-semibold text-lg">
            {title}
          </h2>
          {description && <div className="text-muted text-sm">{description}</div>}
        </div>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div tabIndex={0} className="relative grow overflow-y-auto overscroll-contain p-5 -outline-offset-2">
        {children}
      </div>
      {footer && (
        <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3 max-sm:*:grow">
          {footer}
        </div>
      )}
    </dialog>
  );
}

import { useEffect } from "react";

const HINTS = [
  { keys: ["J", "K"], does: "Next and previous card" },
  { keys: ["C", "Enter"], does: "Go to Confirm, then press it" },
  { keys: ["N"], does: "Drop, with a reason" },
  { keys: ["X"], does: "Select the card" },
  { keys: ["R"], does: "Review the selected, or all" },
];

function step(from: HTMLElement | null, by: 1 | -1): void {
  const cards = [...document.querySelectorAll<HTMLElement>("[data-action]")];
  const next = cards[from ? cards.indexOf(from) + by : 0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

const within = (place: ParentNode | null, selector: string) => place?.querySelector<HTMLElement>(selector);

// No single key releases money: C only moves the focus, to a warning that is unchecked or else to Confirm.
const COMMANDS: Record<string, (card: HTMLElement | null) => void> = {
  j: (card) => step(card, 1),
  k: (card) => step(card, -1),
  c: (card) => within(card, "[data-acknowledge]:not(:checked), [data-confirm]")?.focus(),
  n: (card) => within(card, "[data-cancel]")?.click(),
  x: (card) => within(card, "[data-choose]")?.click(),
  r: () => within(document, "[data-review]")?.click(),
};

export function useQueueKeys(): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const command = COMMANDS[event.key.toLowerCase()];
      const { target, ctrlKey, metaKey, altKey } = event;
      if (!command || ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
      if (target.closest("dialog, select, textarea, input:not([type=checkbox])")) return;
      event.preventDefault();
      command(target.closest<HTMLElement>("[data-action]"));
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

export function KeyHints() {
  return (
    <dl className="flex flex-col gap-2 px-4 text-faint text-xs max-xl:hidden">
      {HINTS.map(({ keys, does }) => (
        <div key={does} className="flex items-center justify-between gap-3">
          <dt>{does}</dt>
          <dd className="flex gap-1">
            {keys.map((key) => (
              <kbd
                key={key}
                className="min-w-5 rounded border bg-subtle px-1 text-center font-sans leading-4.5"
              >
                {key}
              </kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

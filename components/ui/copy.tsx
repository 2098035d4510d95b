import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";

const SHOWN_MS = 1500;

/** An id, a key or a link, with a button that copies it. `label` says which: "PayPal id". */
export function Copyable({ label, value, href }: { label: string; value: string; href?: string }) {
  const text = useRef<HTMLSpanElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), SHOWN_MS);
    } catch {
      // Plain HTTP to another machine has no clipboard, so the text is left ready to copy.
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  }

  return (
    <span className="inline-flex max-w-full items-start gap-1">
      <span ref={text} className="min-w-0 break-all font-mono text-xs leading-5">
        {href ? (
          <a href={href} target="_blank" rel="noreferrer" className="link">
            {value}
          </a>
        ) : (
          value
        )}
      </span>
      <button
        type="button"
        aria-label={copied ? "Copied" : `Copy ${label}`}
        onClick={copy}
        className="-my-0.5 grid size-6 shrink-0 place-items-center rounded-md text-faint hover:bg-hover hover:text-ink"
      >
        {copied ? <Check className="size-3.5 text-good" /> : <Copy className="size-3.5" />}
      </button>
    </span>
  );
}

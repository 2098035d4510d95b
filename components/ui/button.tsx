import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { cx } from "./cx";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-card hover:bg-accent-hover",
  secondary: "border border-line-strong bg-raised text-ink shadow-card hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "border border-line-strong bg-raised text-bad shadow-card hover:bg-bad-soft",
};

// A thumb needs a larger target than a pointer does.
const SIZES = {
  sm: "h-8 gap-1.5 px-2.5 text-sm max-sm:h-9",
  md: "h-9 gap-2 px-3.5 max-sm:h-11",
};

const BASE =
  "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-lg font-medium disabled:pointer-events-none disabled:opacity-50";

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES };

/** For a link that looks like a button. */
export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return cx(BASE, VARIANTS[variant], SIZES[size]);
}

type Props = ComponentProps<"button"> & Look & { icon?: LucideIcon; busy?: boolean };

/**
 * A busy button ignores clicks but is not disabled, so it keeps the keyboard's focus. A double click is one
 * press: its second half would repeat work that ended quickly, or press a button that has taken this one's place.
 */
export function Button({ variant, size, icon: Icon, busy, className, children, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      aria-busy={busy}
      className={cx(buttonClass({ variant, size }), className)}
      onClick={(event) => (busy || event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon className="size-4 shrink-0" />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={cx(BASE, VARIANTS.ghost, "size-8 max-sm:size-10", className)}
      {...rest}
    >
      <Icon className="size-4" />
    </button>
  );
}

export function Spinner({ className = "size-4" }: { className?: string }) {
  return <LoaderCircle className={cx("shrink-0 animate-spin", className)} />;
}

import { cx } from "./cx";

type Props<Value> = {
  label: string;
  options: { value: Value; label: string; count?: number }[];
  value: Value;
  onChange(value: Value): void;
};

/** Chooses one view of a list. */
export function Tabs<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <fieldset
      aria-label={label}
      className="flex w-fit min-w-0 max-w-full flex-wrap gap-0.5 rounded-lg bg-hover p-0.5"
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className={cx(
            "flex h-8 grow items-center justify-center gap-1.5 rounded-md px-3 font-medium text-sm -outline-offset-2 max-sm:h-9 max-sm:px-2.5",
            // More than fit across a phone go in even rows.
            options.length > 5 && "max-sm:basis-[30%]",
            option.value === value
              ? "bg-surface shadow-card dark:bg-line-strong"
              : "text-muted hover:text-ink",
          )}
        >
          {option.label}
          {option.count ? <span className="text-muted tabular-nums">{option.count}</span> : null}
        </button>
      ))}
    </fieldset>
  );
}

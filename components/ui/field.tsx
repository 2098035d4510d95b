import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { cx } from "./cx";

// Below 16 px, iOS zooms the page when a field takes the focus.
const CONTROL =
  "w-full min-w-0 rounded-lg border border-line-strong bg-raised px-3 -outline-offset-1 placeholder:text-faint disabled:bg-subtle disabled:text-muted aria-invalid:border-bad max-sm:text-lg";

type Labelled = {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  /** For the whole field, label included. */
  className?: string;
};

type ControlProps = { id: string; "aria-describedby"?: string; "aria-invalid"?: true };

function Field(props: Labelled & { children(control: ControlProps): ReactNode }) {
  const { label, hideLabel, hint, error, className, children } = props;
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={cx("relative flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium text-sm"}>
        {label}
      </label>
      {children({
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error && "alert"}
          className={cx("text-sm", error ? "text-bad" : "text-faint")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...rest
}: Labelled & ComponentProps<"input">) {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => <input className={cx(CONTROL, "h-9 max-sm:h-11")} {...control} {...rest} />}
    </Field>
  );
}

export function Select({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...rest
}: Labelled & ComponentProps<"select">) {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <div className="relative">
          <select className={cx(CONTROL, "h-9 appearance-none pr-8 max-sm:h-11")} {...control} {...rest} />
          <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto size-4 text-faint" />
        </div>
      )}
    </Field>
  );
}

export function Checkbox({ children, className, ...rest }: ComponentProps<"input">) {
  return (
    <label className={cx("flex cursor-pointer items-start gap-2.5", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 max-sm:mt-0 max-sm:size-5" {...rest} />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

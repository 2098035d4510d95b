import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";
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

/** What is wrong with a form's fields, by their names. */
export const FieldErrors = createContext<Record<string, string>>({});

/** Puts a label and a note around a control, which gets the other props. */
function useField<Rest extends { name?: string }>(
  props: Labelled & Rest,
  control: (props: Omit<Labelled & Rest, keyof Labelled>) => ReactNode,
) {
  const id = useId();
  const errors = use(FieldErrors);
  const { label, hideLabel, hint, error = errors[props.name ?? ""], className, ...rest } = props;
  const note = error ?? hint;
  const described = {
    id,
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={cx("relative flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium text-sm"}>
        {label}
      </label>
      {control({ ...described, ...rest })}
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

export function Input(props: Labelled & ComponentProps<"input">) {
  return useField(props, (own) => <input className={cx(CONTROL, "h-9 max-sm:h-11")} {...own} />);
}

export function TextArea(props: Labelled & ComponentProps<"textarea">) {
  return useField(props, (own) => <textarea rows={3} className={cx(CONTROL, "resize-none py-2")} {...own} />);
}

export function Select(props: Labelled & ComponentProps<"select">) {
  return useField(props, (own) => (
    <div className="relative">
      <select className={cx(CONTROL, "h-9 appearance-none pr-8 max-sm:h-11")} {...own} />
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto size-4 text-faint" />
    </div>
  ));
}

const CHOOSER =
  "w-full min-w-0 rounded-lg text-muted text-sm file:mr-3 file:h-9 file:rounded-lg file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink hover:file:bg-hover max-sm:file:h-11";

export function FileInput(props: Labelled & ComponentProps<"input">) {
  return useField(props, (own) => <input type="file" className={CHOOSER} {...own} />);
}

export function Checkbox({ children, className, ...rest }: ComponentProps<"input">) {
  return (
    <label className={cx("flex cursor-pointer items-start gap-2.5", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 max-sm:mt-0 max-sm:size-5" {...rest} />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

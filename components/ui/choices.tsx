type Props<Value> = {
  label: string;
  name: string;
  options: { value: Value; title: string; note: string }[];
  initial: Value;
  onChange?(value: Value): void;
};

/** Radio buttons, each with a line that says what it means. */
export function Choices<Value extends string>({ label, name, options, initial, onChange }: Props<Value>) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-sm">{label}</legend>
      <div className="divide-y overflow-clip rounded-lg border border-line-strong">
        {options.map(({ value, title, note }) => (
          <label
            key={value}
            className="flex cursor-pointer gap-3 px-3 py-2.5 text-sm has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={name}
              value={value}
              defaultChecked={value === initial}
              onChange={() => onChange?.(value)}
              className="mt-0.5 size-4 shrink-0"
            />
            <span className="min-w-0">
              <span className="block font-medium">{title}</span>
              <span className="block text-muted">{note}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

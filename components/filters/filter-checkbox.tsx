import { useEffect, useState } from "react";
import { Checkbox } from "../ui/field";

type Props = { checked: boolean; onChange(checked: boolean): void; children: string };

/** Ticks at once, though the address that holds the filter follows a moment later. */
export function FilterCheckbox({ checked, onChange, children }: Props) {
  const [ticked, setTicked] = useState(checked);
  useEffect(() => setTicked(checked), [checked]);
  return (
    <Checkbox
      checked={ticked}
      className="self-start text-sm"
      onChange={({ target }) => {
        setTicked(target.checked);
        onChange(target.checked);
      }}
    >
      {children}
    </Checkbox>
  );
}

import { Plus, Trash2 } from "lucide-react";
import { useId, useRef, useState } from "react";
import { formatMoney } from "@/lib/shared/money";
import { foldName } from "@/lib/shared/names";
import { MAX_ITEMS } from "@/lib/shared/typed-invoice";
import { usePolicy } from "../../data/use-policy";
import { Button, IconButton } from "../../ui/button";
import { Checkbox, Input } from "../../ui/field";
import { blankLine, fieldOf, type Line } from "./draft";

type Props = { lines: Line[]; currency: string; onChange(lines: Line[]): void };

export function Lines({ lines, currency, onChange }: Props) {
  const listId = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState(-1);
  const catalog =
    usePolicy(true).data?.policy.catalog.filter(({ price }) => price.currency === currency) ?? [];
  const listPrice = (name: string) =>
    catalog.find((entry) => foldName(entry.name) === foldName(name))?.price.value ?? "";

  const change = (line: Line, changes: Partial<Line>) =>
    onChange(lines.map((each) => (each === line ? { ...line, ...changes } : each)));

  /** The catalog fills in a price, and never replaces one that was typed. */
  function rename(line: Line, name: string) {
    const listed = listPrice(name);
    const fills = listed && ["", listPrice(line.name)].includes(line.unit_price);
    change(line, fills ? { name, unit_price: listed } : { name });
  }

  function add() {
    const key = Math.max(added, ...lines.map((line) => line.key)) + 1;
    setAdded(key);
    onChange([...lines, blankLine(key)]);
  }

  function remove(line: Line) {
    onChange(lines.filter((each) => each !== line));
    addButton.current?.focus();
  }

  return (
    <div className="flex flex-col gap-3">
      {lines.map((line, position) => {
        const field = (part: "name" | "quantity" | "unit_price") => ({
          name: fieldOf(line, part),
          value: line[part],
          autoComplete: "off",
        });
        const listed = listPrice(line.name);
        const offList = listed && Number(listed) !== Number(line.unit_price);
        return (
          <fieldset
            key={line.key}
            aria-label={`Line ${position + 1}`}
            className="grid min-w-0 grid-cols-2 items-start gap-x-3 gap-y-2 border-b pb-3 sm:grid-cols-[minmax(0,1fr)_5rem_7.5rem_auto]"
          >
            <Input
              {...field("name")}
              label="Item"
              list={listId}
              maxLength={200}
              autoFocus={line.key === added}
              className="max-sm:col-span-2"
              onChange={({ target }) => rename(line, target.value)}
            />
            <Input
              {...field("quantity")}
              label="Quantity"
              inputMode="decimal"
              onChange={({ target }) => change(line, { quantity: target.value })}
            />
            {/* Not the decimal keypad, which on a phone has no minus. */}
            <Input
              {...field("unit_price")}
              label="Price"
              hint={offList ? `Catalog: ${formatMoney({ value: listed, currency })}` : undefined}
              onChange={({ target }) => change(line, { unit_price: target.value })}
            />
            <div className="flex items-center justify-between gap-2 max-sm:col-span-2 sm:mt-7">
              <Checkbox
                checked={line.taxable}
                className="text-sm"
                onChange={({ target }) => change(line, { taxable: target.checked })}
              >
                Taxable
              </Checkbox>
              <IconButton
                icon={Trash2}
                label={`Remove line ${position + 1}`}
                disabled={lines.length === 1}
                onClick={({ detail }) => detail < 2 && remove(line)}
              />
            </div>
          </fieldset>
        );
      })}
      <datalist id={listId}>
        {catalog.map(({ name, price }) => (
          <option key={name} value={name} label={formatMoney(price)} />
        ))}
      </datalist>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <Button ref={addButton} size="sm" icon={Plus} disabled={lines.length >= MAX_ITEMS} onClick={add}>
          Add a line
        </Button>
        <p className="text-faint text-sm">For a credit, give a negative price.</p>
      </div>
    </div>
  );
}

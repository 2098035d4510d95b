import { Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { CatalogItem } from "@/lib/policy/lookup";
import { formatMoney } from "@/lib/shared/money";
import { foldName } from "@/lib/shared/names";
import { usePolicy } from "../data/use-policy";
import { Button, IconButton } from "../ui/button";
import { Input } from "../ui/field";
import type { Fields } from "../ui/form";
import { Suggest } from "../ui/suggest";
import { Tabs } from "../ui/tabs";
import { OnlyWhen } from "./only-when";

const WAYS = [
  { value: "amount", label: "Amount" },
  { value: "items", label: "Items" },
];

type Props = {
  /** One of one thing, which needs a name. */
  single?: boolean;
  currency: ReactNode;
};

/** What a link or a charge is for. */
export function SaleFields({ single = false, currency }: Props) {
  const [way, setWay] = useState("amount");
  const [rows, setRows] = useState([0]);
  const add = useRef<HTMLButtonElement>(null);
  const catalog = usePolicy(true).data?.policy.catalog ?? [];
  function remove(row: number) {
    setRows(rows.filter((each) => each !== row));
    add.current?.focus();
  }
  return (
    <>
      <div className="flex items-end">
        <Tabs label="Priced by" options={WAYS} value={way} onChange={setWay} />
      </div>
      {currency}
      <OnlyWhen shown={way === "amount"}>
        <Input label="Amount" name="amount" inputMode="decimal" autoComplete="off" required />
        <Input
          label="What it is for"
          name="description"
          maxLength={127}
          autoComplete="off"
          required={single}
        />
      </OnlyWhen>
      {rows.map((row, index) => (
        <OnlyWhen key={row} shown={way === "items" && (!single || index === 0)}>
          <ItemFields
            index={index}
            catalog={catalog}
            single={single}
            isNew={row > 0}
            onRemove={rows.length > 1 && !single ? () => remove(row) : undefined}
          />
        </OnlyWhen>
      ))}
      {way === "items" && !single && (
        <div className="col-span-2">
          <Button ref={add} size="sm" icon={Plus} onClick={() => setRows([...rows, Math.max(...rows) + 1])}>
            Add an item
          </Button>
        </div>
      )}
    </>
  );
}

type ItemProps = {
  index: number;
  catalog: CatalogItem[];
  single: boolean;
  isNew: boolean;
  onRemove?(): void;
};

function ItemFields({ index, catalog, single, isNew, onRemove }: ItemProps) {
  const [typed, setTyped] = useState("");
  const listed = catalog.find(({ name }) => foldName(name) === foldName(typed));
  const path = `items.${index}`;
  return (
    <div className="col-span-2 flex flex-wrap items-start gap-3">
      <Suggest
        label={single ? "Item" : `Item ${index + 1}`}
        name={`${path}.name`}
        options={catalog.map(({ name, price }) => ({ value: name, note: formatMoney(price) }))}
        onChange={({ target }) => setTyped(target.value)}
        maxLength={127}
        className="grow-[3] basis-48 max-sm:basis-full"
        autoFocus={isNew}
        required
      />
      <Input
        label="Quantity"
        name={`${path}.quantity`}
        defaultValue="1"
        inputMode="decimal"
        autoComplete="off"
        disabled={single}
        className={single ? "hidden!" : "grow basis-16"}
        required
      />
      <Input
        label="Price"
        name={`${path}.unit_price`}
        placeholder={listed && formatMoney(listed.price)}
        inputMode="decimal"
        autoComplete="off"
        className="grow basis-24"
      />
      {onRemove && (
        <IconButton icon={X} label={`Remove item ${index + 1}`} className="mt-7" onClick={onRemove} />
      )}
    </div>
  );
}

/** The fields as arguments, with those named "items.0.name" gathered into their list. */
export function saleOf(fields: Fields): object {
  const items: Fields[] = [];
  const rest: Fields = {};
  for (const [name, value] of Object.entries(fields)) {
    const [, index, key] = /^items\.(\d+)\.(\w+)$/.exec(name) ?? [];
    if (key) items[Number(index)] = { ...items[Number(index)], [key]: value };
    else rest[name] = value;
  }
  return items.length > 0 ? { ...rest, items } : rest;
}

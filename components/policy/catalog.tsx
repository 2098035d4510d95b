import { useState } from "react";
import type { Policy } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { useSession } from "../data/session";
import { Input } from "../ui/field";
import { Money } from "../ui/money";
import { CurrencySelect } from "./currency-select";
import { EditDialog } from "./edit-dialog";
import { Entries, withEntry, withoutEntry } from "./entries";

type Item = Policy["catalog"][number];

export function Catalog({ reply, editable }: { reply: PolicyReply; editable: boolean }) {
  const [editing, setEditing] = useState<{ item?: Item }>();
  return (
    <>
      <Entries
        title="Catalog"
        description="A charge for one of these at another price is refused."
        noun="item"
        none="There is no catalog, so a charge can have any price."
        entries={reply.policy.catalog}
        onEdit={editable ? (item) => setEditing({ item }) : undefined}
      >
        {({ name, price }) => (
          <>
            <span className="min-w-0 grow font-medium">{name}</span>
            <Money amount={price} />
          </>
        )}
      </Entries>
      {editing && <ItemDialog reply={reply} item={editing.item} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function ItemDialog({ reply, item, onClose }: { reply: PolicyReply; item?: Item; onClose(): void }) {
  const own = useSession().currency;
  return (
    <EditDialog
      title={item ? "Edit item" : "Add item"}
      reply={reply}
      valuesIn={({ catalog }) => {
        if (!item) return {};
        const price = catalog.find(({ name }) => name === item.name)?.price;
        return price && { price: price.value, currency: price.currency };
      }}
      edit={(policy, { text, amount }) => {
        const currency = text("currency");
        const price = { value: amount("price", currency) ?? "", currency };
        return { ...policy, catalog: withEntry(policy.catalog, item, { name: text("name"), price }) };
      }}
      remove={item && ((policy) => ({ ...policy, catalog: withoutEntry(policy.catalog, item) }))}
      onClose={onClose}
    >
      {(field) => (
        <>
          <Input
            {...field("name", "Name")}
            defaultValue={item?.name}
            maxLength={200}
            required
            data-autofocus
          />
          <div className="grid grid-cols-[1fr_7rem] gap-3">
            <Input
              {...field("price", "Price")}
              defaultValue={item?.price.value}
              inputMode="decimal"
              required
            />
            <CurrencySelect defaultValue={item?.price.currency ?? own} />
          </div>
        </>
      )}
    </EditDialog>
  );
}

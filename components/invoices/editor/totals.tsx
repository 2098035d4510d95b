import { lineMinor } from "@/lib/shared/invoice-totals";
import type { Money as MinorUnits } from "@/lib/shared/money";
import { cx } from "../../ui/cx";
import { Money } from "../../ui/money";
import { Panel } from "../../ui/panel";
import type { Preview } from "./preview";

export function Totals({ preview: { figures, faults } }: { preview: Preview }) {
  const [fault] = Object.values(faults);
  return (
    <Panel title="Preview">
      <div className="flex flex-col gap-3 text-sm">
        {figures && <Breakdown figures={figures} />}
        <p role="status" className="flex items-baseline justify-between gap-4 font-semibold text-lg">
          Total {figures ? <Money amount={figures.total} /> : <span>—</span>}
        </p>
        {figures?.minimum && (
          <dl>
            <Row label="Minimum payment" amount={figures.minimum} />
          </dl>
        )}
        {fault && <p className="text-muted">{fault}</p>}
      </div>
    </Panel>
  );
}

function Breakdown({ figures }: { figures: NonNullable<Preview["figures"]> }) {
  const { items, subtotal, discounted, tax, shipping, taxBasis } = figures;
  const money = (minor: number) => ({ ...subtotal, minor });
  return (
    <dl className="flex flex-col gap-1.5 border-b pb-3">
      {items.map((item, position) => (
        <Row
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has no state
          key={position}
          label={`${item.quantity} × ${item.name}`}
          note={[item.description, item.discount && "Has its own discount"].filter(Boolean).join(". ")}
          amount={money(lineMinor(item))}
        />
      ))}
      <Row label="Subtotal" amount={subtotal} className="mt-1.5 border-t pt-3" />
      {figures.discount && <Row label="Discount" amount={money(discounted.minor - subtotal.minor)} />}
      {tax.minor !== 0 && <Row label={taxBasis === "included" ? "Tax, included" : "Tax"} amount={tax} />}
      {shipping && <Row label="Shipping" amount={shipping} />}
    </dl>
  );
}

type RowProps = { label: string; note?: string; amount: MinorUnits; className?: string };

function Row({ label, note, amount, className }: RowProps) {
  return (
    <div className={cx("flex justify-between gap-4", className)}>
      <dt className="min-w-0 text-muted">
        {label}
        {note && <span className="block text-faint text-xs">{note}</span>}
      </dt>
      <dd>
        <Money amount={amount} />
      </dd>
    </div>
  );
}

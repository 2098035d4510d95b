import {
  type Comparison,
  type Grouping,
  MEASURE_NAMES,
  MEASURES,
  type Measure,
  OFFERED,
} from "@/lib/shared/report";
import type { Day } from "@/lib/shared/time";
import { useToday } from "../books/periods";
import { inWords } from "../books/words";
import { FilterInput } from "../filters/filter-input";
import { Select } from "../ui/field";
import { rangesOn } from "./questions";

export type Filters = {
  of: Measure;
  by: Grouping;
  from?: Day;
  to: Day;
  compare?: Comparison;
  item?: string;
  customer?: string;
};

type Props = { filters: Filters; onChange(changes: Partial<Record<keyof Filters, string>>): void };

/** Offers only what the chosen measure can do. */
export function ReportFilters({ filters: { of, by, from, to, compare, item, customer }, onChange }: Props) {
  const ranges = Object.entries(rangesOn(useToday()));
  const [named = ""] = ranges.find(([, days]) => days.from === from && days.to === to) ?? [];
  const owed = of === "owed";
  const measure = (next: string) =>
    onChange({ of: next, by, ...([of, next].includes("paid_out") && { customer: "" }) });
  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
      <Select label="Figure" value={of} onChange={({ target }) => measure(target.value)}>
        {MEASURES.map((each) => (
          <option key={each} value={each}>
            {MEASURE_NAMES[each]}
          </option>
        ))}
      </Select>
      {!owed && (
        <Select label="By" value={by} onChange={({ target }) => onChange({ by: target.value })}>
          {OFFERED[of].map((each) => (
            <option key={each} value={each}>
              {inWords(each)}
            </option>
          ))}
        </Select>
      )}
      {!owed && (
        <Select
          label="Period"
          value={named}
          onChange={({ target }) => onChange(Object.fromEntries(ranges)[target.value] ?? {})}
        >
          <option value="" disabled>
            Chosen dates
          </option>
          {ranges.map(([label]) => (
            <option key={label}>{label}</option>
          ))}
        </Select>
      )}
      <Select
        label="Compare with"
        value={compare ?? ""}
        onChange={({ target }) => onChange({ compare: target.value })}
      >
        <option value="">Nothing</option>
        <option value="previous">{owed ? "The end of the month before" : "The period before"}</option>
        <option value="last_year">A year before</option>
      </Select>
      {!owed && (
        <FilterInput
          type="date"
          required
          label="From"
          value={from}
          onChange={(day) => onChange({ from: day })}
        />
      )}
      <FilterInput
        type="date"
        required
        label={owed ? "On" : "To"}
        value={to}
        onChange={(day) => onChange({ to: day })}
      />
      <FilterInput
        type="search"
        label={of === "paid_out" ? "Vendor" : "Customer"}
        placeholder="All"
        maxLength={254}
        value={customer}
        onChange={(value) => onChange({ customer: value })}
      />
      {OFFERED[of].includes("item") && (
        <FilterInput
          type="search"
          label="Item"
          placeholder="All"
          maxLength={254}
          value={item}
          onChange={(value) => onChange({ item: value })}
        />
      )}
    </div>
  );
}

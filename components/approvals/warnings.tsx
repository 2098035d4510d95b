import type { Warning, WarningCode } from "@/lib/shared/action";
import { Checkbox } from "../ui/field";
import { Notice } from "../ui/notice";

export const WARNING_TITLES: Partial<Record<WarningCode, string>> = {
  possible_duplicate: "This may be a duplicate",
  from_outside_text: "An outsider may be behind this",
  not_from_you: "Nobody typed this in the chat",
  over_balance: "More than the balance",
  rows_left_out: "Some rows are left out",
  total_mismatch: "The total does not add up",
  may_not_be_latest: "There may be a later payment",
  off_catalog: "Not a catalog price",
  new_payee: "A new address",
  after_restore: "This may already be paid",
};

export function allAcknowledged(warnings: Warning[], acknowledged: string[]): boolean {
  return warnings.every(({ code, must_acknowledge }) => !must_acknowledge || acknowledged.includes(code));
}

type Props = {
  warnings: Warning[];
  acknowledged: string[];
  /** Left out for someone who cannot confirm. */
  onChange?(acknowledged: string[]): void;
};

export function Warnings({ warnings, acknowledged, onChange }: Props) {
  return warnings.map(({ code, message, must_acknowledge }) => (
    <Notice key={code} tone="warn" title={WARNING_TITLES[code]}>
      <span className="whitespace-pre-line">{message}</span>
      {must_acknowledge && onChange && (
        <Checkbox
          data-acknowledge
          className="mt-1 py-1.5 font-medium"
          checked={acknowledged.includes(code)}
          onChange={({ target }) =>
            onChange(target.checked ? [...acknowledged, code] : acknowledged.filter((each) => each !== code))
          }
        >
          I have checked this
        </Checkbox>
      )}
    </Notice>
  ));
}

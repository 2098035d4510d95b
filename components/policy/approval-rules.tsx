import { useState } from "react";
import type { Policy } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { countOf } from "../books/words";
import { useSubmit } from "../data/use-submit";
import { Checkbox, Select } from "../ui/field";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { TwoApprovers } from "./two-approvers";
import { useSavePolicy } from "./use-save-policy";

const UNITS = { day: 86_400, hour: 3600, minute: 60 };
const LIVES = [10 * UNITS.minute, UNITS.hour, 4 * UNITS.hour, UNITS.day, 3 * UNITS.day, 7 * UNITS.day];

function formatLife(seconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return countOf(seconds / size, unit);
}

export function ApprovalRules({ reply, editable }: { reply: PolicyReply; editable: boolean }) {
  const { policy, revision } = reply;
  const save = useSavePolicy();
  const [saving, setSaving] = useState<Policy["approvals"]>();
  const { submit, error } = useSubmit(async (change: Policy["approvals"]) => {
    const approvals = { ...policy.approvals, ...change };
    setSaving(approvals);
    await save({ ...policy, approvals }, revision).finally(() => setSaving(undefined));
  });
  const { forbid_self_approval = false, ttl_seconds } = saving ?? policy.approvals ?? {};
  const lives = [...new Set([...LIVES, ...(ttl_seconds ? [ttl_seconds] : [])])].sort((a, b) => a - b);

  return (
    <Panel title="Approvals" busy={saving !== undefined}>
      <div className="flex flex-col gap-4">
        {error && <Notice tone="bad">{error.message}</Notice>}
        <Checkbox
          checked={forbid_self_approval}
          disabled={!editable}
          onChange={({ target }) => submit({ forbid_self_approval: target.checked })}
        >
          <span className="block font-medium text-sm">Nobody confirms their own request</span>
          <span className="block text-faint text-sm">This binds the owner too, so it takes two keys.</span>
        </Checkbox>
        <TwoApprovers reply={reply} editable={editable} />
        <Select
          label="A card expires after"
          hint="Give more time to approvers who are often away."
          value={ttl_seconds ?? ""}
          disabled={!editable}
          onChange={({ target }) => submit({ ttl_seconds: Number(target.value) || undefined })}
        >
          <option value="">The server's default</option>
          {lives.map((seconds) => (
            <option key={seconds} value={seconds}>
              {formatLife(seconds)}
            </option>
          ))}
        </Select>
      </div>
    </Panel>
  );
}

import { Inbox } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { Panel } from "../ui/panel";
import { Empty, Loaded } from "../ui/states";
import { ActionRows } from "./action-rows";
import { STATUSES } from "./status";
import { useActions } from "./use-actions";

export function History() {
  const [status, setStatus] = useState("");
  const actions = useActions(status);
  return (
    <Panel
      flush
      title="Actions"
      actions={
        <Select
          label="Status"
          hideLabel
          className="w-44"
          value={status}
          onChange={({ target }) => setStatus(target.value)}
        >
          <option value="">Any status</option>
          {Object.entries(STATUSES).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      }
    >
      <Loaded resource={actions}>
        {(rows) =>
          rows.length > 0 ? (
            <ActionRows actions={rows} />
          ) : (
            <Empty
              icon={Inbox}
              title={status ? "No action has this status" : "Nothing has been asked for yet"}
            >
              Every invoice, refund and payout that PayPilot is asked for is listed here, however it ends.
            </Empty>
          )
        }
      </Loaded>
      {actions.more && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" size="sm" busy={actions.loadingMore} onClick={actions.more}>
            Show older
          </Button>
        </div>
      )}
    </Panel>
  );
}

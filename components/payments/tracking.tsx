import { Plus } from "lucide-react";
import { useState } from "react";
import type { StatusReport, TrackingRow } from "@/lib/books/types";
import { RequestForm } from "../books/request-form";
import { TrackingList } from "../books/tracking-list";
import type { Ask } from "../books/use-gate";
import { Button } from "../ui/button";
import { Checkbox, Input } from "../ui/field";

export function ParcelFields({ parcel, required }: { parcel?: Partial<TrackingRow>; required?: boolean }) {
  return (
    <div className="col-span-2 grid grid-cols-[1fr_2.5fr] gap-3">
      <Input
        label="Carrier"
        name="carrier"
        defaultValue={parcel?.carrier}
        maxLength={64}
        required={required}
        autoFocus
      />
      <Input
        label="Tracking number"
        name="number"
        defaultValue={parcel?.number}
        autoComplete="off"
        required={required}
      />
    </div>
  );
}

/** The tracking of a payment, or of a dispute's payment, with what can be done about it. */
export function Tracking({ report, ask }: { report: StatusReport; ask: Ask }) {
  // The parcel that is being corrected, or an empty one to add.
  const [editing, setEditing] = useState<Partial<TrackingRow>>();
  const payment = report.kind === "dispute" ? report.payment_id : report.id;
  if (!payment || ["pending", "declined", "denied", "failed"].includes(report.status))
    return <TrackingList report={report} />;

  if (editing) {
    const replaces = editing.number;
    const title = replaces ? "Correct tracking" : "Add tracking";
    return (
      <TrackingList report={report}>
        <RequestForm
          name={replaces ? "Correction" : "New tracking"}
          submit={replaces ? undefined : title}
          onReview={(fields) =>
            ask({ title, tool: "tracking_add", args: { payment, replaces, ...fields }, inForm: true })
          }
          onClose={() => setEditing(undefined)}
        >
          <ParcelFields parcel={editing} required />
          <Checkbox name="notify" value="true" className="col-span-2">
            Have PayPal email it to the buyer
          </Checkbox>
        </RequestForm>
      </TrackingList>
    );
  }

  function jobsOf(parcel: TrackingRow) {
    const { carrier, number } = parcel;
    const args = { payment, carrier, number, notify: true };
    return (
      number && (
        <div className="flex gap-2">
          <Button size="sm" aria-label={`Correct ${number}`} onClick={() => setEditing(parcel)}>
            Correct
          </Button>
          {carrier && (
            <Button
              size="sm"
              aria-label={`Email the buyer ${number}`}
              onClick={() => ask({ title: "Email tracking", tool: "tracking_add", args })}
            >
              Email the buyer
            </Button>
          )}
        </div>
      )
    );
  }

  return (
    <TrackingList report={report} jobsOf={jobsOf}>
      <Button size="sm" icon={Plus} className="self-start" onClick={() => setEditing({})}>
        Add tracking
      </Button>
    </TrackingList>
  );
}

import type { ReactNode } from "react";
import type { StatusReport, TrackingRow } from "@/lib/books/types";
import { Copyable } from "../ui/copy";
import { Part } from "./record";
import { inWords } from "./words";

type Props = { report: StatusReport; jobsOf?(parcel: TrackingRow): ReactNode; children?: ReactNode };

export function TrackingList({ report: { kind, tracking }, jobsOf, children }: Props) {
  if (kind !== "received" && kind !== "dispute") return null;
  return (
    <Part title="Tracking">
      {!tracking?.length && (
        <p className="text-muted">
          {tracking ? "The payment has none." : "PayPal has not said whether there is any."}
        </p>
      )}
      {tracking?.map((parcel) => (
        <div
          key={parcel.number ?? parcel.status}
          className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2"
        >
          <div className="min-w-0">
            <p className="wrap-anywhere">
              {parcel.carrier && `${parcel.carrier} · `}
              <span className="text-muted">{inWords(parcel.status)}</span>
            </p>
            {parcel.number && <Copyable label="the tracking number" value={parcel.number} />}
          </div>
          {jobsOf?.(parcel)}
        </div>
      ))}
      {children}
    </Part>
  );
}

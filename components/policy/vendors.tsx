import { useState } from "react";
import type { Vendor } from "@/lib/policy/lookup";
import type { PolicyReply } from "@/lib/policy/replies";
import { useQuery } from "../filters/use-query";
import { Badge } from "../ui/badge";
import { Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { EditDialog } from "./edit-dialog";
import { Entries, withEntry, withoutEntry } from "./entries";

export function Vendors({ reply, editable }: { reply: PolicyReply; editable: boolean }) {
  const [editing, setEditing] = useState<{ vendor?: Vendor }>();
  const [link, changeLink] = useQuery<"vendor" | "email">();
  const suggested =
    link.vendor || link.email ? { name: link.vendor ?? "", email: link.email ?? "" } : undefined;
  return (
    <>
      <Entries
        title="Vendors"
        description="A payout goes only to these, at these addresses."
        noun="vendor"
        none="There are no vendors, so every payout is refused."
        entries={reply.policy.vendors}
        onEdit={editable ? (vendor) => setEditing({ vendor }) : undefined}
      >
        {({ name, email }) => (
          <div className="flex min-w-0 grow flex-wrap items-center justify-between gap-x-3 gap-y-1">
            <div className="min-w-0">
              <p className="font-medium">{name}</p>
              <p className="text-faint text-xs">{email}</p>
            </div>
            {reply.new_addresses.includes(email) && <Badge tone="warn">First payout waits</Badge>}
          </div>
        )}
      </Entries>
      {editing && (
        <VendorDialog reply={reply} vendor={editing.vendor} onClose={() => setEditing(undefined)} />
      )}
      {editable && suggested && (
        <VendorDialog
          reply={reply}
          suggested={suggested}
          onClose={() => changeLink({ vendor: "", email: "" })}
        />
      )}
    </>
  );
}

/** A link can suggest a new vendor. It can never change the address of one who is listed. */
type Props = { reply: PolicyReply; vendor?: Vendor; suggested?: Vendor; onClose(): void };

function VendorDialog({ reply, vendor, suggested, onClose }: Props) {
  const start = vendor ?? suggested;
  return (
    <EditDialog
      title={vendor ? "Edit vendor" : "Add vendor"}
      reply={reply}
      valuesIn={({ vendors }) => (vendor ? vendors.find(({ name }) => name === vendor.name) : {})}
      edit={(policy, { text }) => ({
        ...policy,
        vendors: withEntry(policy.vendors, vendor, { name: text("name"), email: text("email") }),
      })}
      remove={vendor && ((policy) => ({ ...policy, vendors: withoutEntry(policy.vendors, vendor) }))}
      onClose={onClose}
    >
      {(field) => (
        <>
          {suggested?.email && (
            <Notice tone="warn" title="A link filled this in">
              Check the address with the vendor, by a channel that you already trust.
            </Notice>
          )}
          <Input
            {...field("name", "Name")}
            defaultValue={start?.name}
            maxLength={200}
            required
            data-autofocus
          />
          <Input
            {...field("email", "PayPal email")}
            hint="The first payout to a new address always waits for a Confirm."
            defaultValue={start?.email}
            inputMode="email"
            autoCapitalize="none"
            spellCheck={false}
            required
          />
        </>
      )}
    </EditDialog>
  );
}

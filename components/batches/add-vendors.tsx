import { UserPlus } from "lucide-react";
import { useId, useState } from "react";
import type { Vendor } from "@/lib/policy/lookup";
import type { PolicyReply } from "@/lib/policy/replies";
import { foldName } from "@/lib/shared/names";
import { countOf } from "../books/words";
import { ApiError, api } from "../data/api";
import { useSession } from "../data/session";
import { POLICY_PATH, usePolicy } from "../data/use-policy";
import { useSubmit } from "../data/use-submit";
import { useSavePolicy } from "../policy/use-save-policy";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Input } from "../ui/field";
import { type Fields, Form } from "../ui/form";
import { Notice } from "../ui/notice";

/** `onAdded` draws the list's card again. It is also offered where somebody else has added them since. */
type Props = { vendors: Vendor[]; onAdded?(): Promise<unknown> };

function notYetIn({ policy }: PolicyReply, vendors: Vendor[]): Vendor[] {
  const known = new Set(policy.vendors.flatMap(({ name, email }) => [foldName(name), email]));
  return vendors.filter(({ name }) => !known.has(name.includes("@") ? name : foldName(name)));
}

/** The payees of a list who are no vendors, and the owner's one form for adding them all. */
export function UnknownVendors({ vendors, onAdded }: Props) {
  const { can } = useSession();
  const policy = usePolicy(vendors.length > 0).data;
  const [open, setOpen] = useState(false);
  const again = useSubmit(async () => onAdded?.());
  if (!policy || vendors.length === 0) return null;
  const unknown = notYetIn(policy, vendors);
  const editable = can("owner") && policy.source === "page";
  const action =
    unknown.length > 0
      ? editable && (
          <Button size="sm" icon={UserPlus} onClick={() => setOpen(true)}>
            Add {countOf(unknown.length, "vendor")}
          </Button>
        )
      : onAdded && (
          <Button size="sm" busy={again.busy} onClick={() => again.submit()}>
            Draw the card with them
          </Button>
        );
  const how =
    policy.source === "file"
      ? " Add them to the policy file."
      : editable
        ? ""
        : " Only the owner can add them.";
  return (
    <>
      <Notice tone={again.error ? "bad" : "neutral"} action={action}>
        {again.error?.message ??
          (unknown.length === 0
            ? "Those who were not your vendors have been added since."
            : `${countOf(unknown.length, "payee")} ${unknown.length === 1 ? "is" : "are"} not among your vendors.${how}`)}
      </Notice>
      {open && <AddVendors vendors={unknown} onAdded={again.submit} onClose={() => setOpen(false)} />}
    </>
  );
}

function AddVendors({ vendors: given, onAdded, onClose }: Required<Props> & { onClose(): void }) {
  // Its fields go by position, so the list must hold still while the policy changes.
  const [vendors] = useState(given);
  const formId = useId();
  const save = useSavePolicy();
  const { submit, busy, error } = useSubmit(async (fields: Fields) => {
    const chosen = vendors.flatMap(({ name, email }, at) =>
      fields[`add ${at}`]
        ? { name: fields[`name ${at}`] ?? name, email: fields[`email ${at}`] ?? email }
        : [],
    );
    const lacking = chosen.find(({ email }) => !/^\S+@\S+\.\S+$/.test(email));
    const message = lacking ? `Give ${lacking.name}'s PayPal email, or untick them.` : "Tick at least one.";
    if (lacking || chosen.length === 0) throw new ApiError(422, { code: "invalid_policy", message });
    // Only ever added: a name that is listed already is refused, so no address can change here.
    const { policy, revision } = await api<PolicyReply>(POLICY_PATH);
    await save({ ...policy, vendors: [...policy.vendors, ...chosen] }, revision);
    onClose();
    await onAdded();
  });
  return (
    <Dialog
      title="Add vendors"
      description="The list filled this in. Check each address with the vendor, by a channel that you already trust."
      onClose={onClose}
      footer={
        <>
          {error && (
            <p role="alert" className="basis-full text-bad text-sm">
              {error.message}
            </p>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" busy={busy}>
            Add those ticked
          </Button>
        </>
      }
    >
      <Form id={formId} onSubmit={submit} className="flex flex-col gap-3">
        {vendors.map(({ name, email }, at) => (
          <div
            key={name}
            className="grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1.5 sm:grid-cols-[auto_2fr_3fr]"
          >
            <input
              type="checkbox"
              name={`add ${at}`}
              aria-label={`Add ${name}`}
              defaultChecked
              className="size-4 max-sm:size-5"
            />
            {/* The rows find their vendor by what the list says, so only what it does not say can be typed. */}
            {name.includes("@") ? (
              <Input
                label={`Name for ${email}`}
                hideLabel
                name={`name ${at}`}
                placeholder="Name (optional)"
                maxLength={200}
              />
            ) : (
              <p className="min-w-0 font-medium">{name}</p>
            )}
            {email ? (
              <p className="min-w-0 text-muted max-sm:col-start-2">{email}</p>
            ) : (
              <Input
                label={`PayPal email of ${name}`}
                hideLabel
                name={`email ${at}`}
                placeholder="PayPal email"
                inputMode="email"
                autoCapitalize="none"
                className="max-sm:col-start-2"
              />
            )}
          </div>
        ))}
      </Form>
    </Dialog>
  );
}

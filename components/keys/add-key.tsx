import { useState } from "react";
import type { NewKeyReply } from "@/lib/http/replies";
import { ROLES } from "@/lib/shared/caller";
import { api } from "../data/api";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { FormDialog } from "../ui/asking-dialogs";
import { Button } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { ROLE_WORDS } from "./roles";

export function AddKey({ onAdded, onClose }: { onAdded(): void; onClose(): void }) {
  const { keyless, refresh } = useSession();
  const [made, setMade] = useState<NewKeyReply>();
  const { submit, busy, error } = useSubmit(async (body: object) => {
    setMade(await api<NewKeyReply>("/api/keys", { body }));
    onAdded();
    if (keyless) await refresh();
  });
  if (made) return <ShownOnce made={made} onClose={onClose} />;

  return (
    <FormDialog title="Add a key" verb="Make the key" busy={busy} onSubmit={submit} onClose={onClose}>
      {keyless && (
        <Notice tone="warn" title="The first key is an owner's">
          From then on nothing works without a key. This browser is signed in with the new one.
        </Notice>
      )}
      <Input
        label="Name"
        name="name"
        hint="The person or program that holds it. Cards and the log show this name."
        error={error?.message}
        maxLength={60}
        required
        data-autofocus
      />
      <fieldset>
        <legend className="mb-1.5 font-medium text-sm">Role</legend>
        <div className="divide-y overflow-clip rounded-lg border border-line-strong">
          {ROLES.filter((role) => !keyless || role === "owner").map((role) => (
            <label
              key={role}
              className="flex cursor-pointer gap-3 px-3 py-2.5 text-sm has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name="role"
                value={role}
                defaultChecked={role === (keyless ? "owner" : "agent")}
                className="mt-0.5 size-4 shrink-0"
              />
              <span>
                <span className="block font-medium">{ROLE_WORDS[role].name}</span>
                <span className="block text-muted">{ROLE_WORDS[role].may}</span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
    </FormDialog>
  );
}

function ShownOnce({ made, onClose }: { made: NewKeyReply; onClose(): void }) {
  return (
    <Dialog
      title={`The key for ${made.name}`}
      description={ROLE_WORDS[made.role].name}
      onClose={onClose}
      footer={
        <Button variant="primary" onClick={onClose}>
          I have saved it
        </Button>
      }
    >
      <div className="flex flex-col gap-4">
        <div className="rounded-lg border bg-subtle p-3">
          <Copyable label="the key" value={made.key} />
        </div>
        <Notice tone="warn" title="It is shown only this once">
          PayPilot keeps only a hash of it. If it is lost, revoke it and make another.
        </Notice>
      </div>
    </Dialog>
  );
}

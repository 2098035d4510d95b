import { useState } from "react";
import type { NewKeyReply } from "@/lib/http/replies";
import { ROLES } from "@/lib/shared/caller";
import { api } from "../data/api";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { FormDialog } from "../ui/asking-dialogs";
import { Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { RoleChoice } from "./role-choice";
import { ROLE_WORDS } from "./roles";
import { ShownOnce } from "./shown-once";

export function AddKey({ onAdded, onClose }: { onAdded(): void; onClose(): void }) {
  const { keyless, refresh } = useSession();
  const [made, setMade] = useState<NewKeyReply>();
  const { submit, busy, error } = useSubmit(async (body: object) => {
    setMade(await api<NewKeyReply>("/api/keys", { body }));
    onAdded();
    if (keyless) await refresh();
  });
  if (made) {
    return (
      <ShownOnce
        title={`The key for ${made.name}`}
        description={ROLE_WORDS[made.role].name}
        label="the key"
        value={made.key}
        done="I have saved it"
        onClose={onClose}
      >
        <Notice tone="warn" title="It is shown only this once">
          PayPilot keeps only a hash of it. If it is lost, revoke it and make another.
        </Notice>
      </ShownOnce>
    );
  }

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
      <RoleChoice roles={keyless ? ["owner"] : ROLES} initial={keyless ? "owner" : "agent"} />
    </FormDialog>
  );
}

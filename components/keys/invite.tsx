import { useState } from "react";
import type { SignInCodeReply } from "@/lib/http/replies";
import { ROLES } from "@/lib/shared/caller";
import { api } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { FormDialog } from "../ui/asking-dialogs";
import { Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { isLocalLink } from "./local-link";
import { RoleChoice } from "./role-choice";
import { ShownOnce } from "./shown-once";

/** With a `name`, a new link for someone who is already listed. */
type Props = { name?: string; onInvited(): void; onClose(): void };

export function Invite({ name, onInvited, onClose }: Props) {
  const [made, setMade] = useState<SignInCodeReply & { name?: string }>();
  const { submit, busy, error } = useSubmit(async (body: Record<string, string>) => {
    const path = name ? `/api/keys/${encodeURIComponent(name)}/invitation` : "/api/invitations";
    setMade({ ...(await api<SignInCodeReply>(path, { body })), name: name ?? body.name });
    onInvited();
  });

  if (made) {
    return (
      <ShownOnce
        title={`The link for ${made.name}`}
        label="the link"
        value={made.url}
        done="I have copied it"
        onClose={onClose}
      >
        <Notice title={`Send it to ${made.name} alone`}>
          It signs one browser in for 30 days. It works once, until <Time at={made.expires_at} dateOnly />,
          and is not shown again.
        </Notice>
        {isLocalLink(made.url) && (
          <Notice tone="warn" title="Only this machine can open this address">
            Start the server with --host, set PAYPILOT_URL to the address at which others find it, and make a
            new link.
          </Notice>
        )}
      </ShownOnce>
    );
  }
  const title = name ? `A new link for ${name}` : "Invite someone";
  return (
    <FormDialog title={title} verb="Make the link" busy={busy} onSubmit={submit} onClose={onClose}>
      {name ? (
        <>
          <p>An earlier link that was not used stops working. Browsers that are signed in stay so.</p>
          {error && <Notice tone="bad">{error.message}</Notice>}
        </>
      ) : (
        <>
          <Input
            label="Name"
            name="name"
            hint="They get a link, and never see a key. Cards and the log show this name."
            error={error?.message}
            maxLength={60}
            required
            data-autofocus
          />
          <RoleChoice roles={ROLES} initial="approver" />
        </>
      )}
    </FormDialog>
  );
}

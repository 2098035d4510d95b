"use client";

import { KeyRound, Lock, Plus, UserPlus } from "lucide-react";
import { useState } from "react";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { AddKey } from "@/components/keys/add-key";
import { Invite } from "@/components/keys/invite";
import { KeyTable } from "@/components/keys/key-table";
import { RevokeKey } from "@/components/keys/revoke-key";
import PhonePass from "@/components/shell/phone-pass";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import type { KeysReply } from "@/lib/http/replies";

export default function KeysPage() {
  const { can, public_demo } = useSession();
  if (can("owner") && !public_demo) return <Keys />;
  return (
    <Page title="Keys">
      <Panel flush>
        <Empty icon={Lock} title={public_demo ? "This demo has no keys" : "Only the owner manages keys"}>
          {public_demo
            ? "On your own server, each person and program gets a named key with a role."
            : "Ask the owner to add a key, or to revoke yours."}
        </Empty>
      </Panel>
    </Page>
  );
}

function Keys() {
  const { keyless } = useSession();
  const resource = useApi<KeysReply>("/api/keys", { on: ({ event }) => event.startsWith("key") });
  const [open, setOpen] = useState<
    { dialog: "add" | "invite"; name?: string } | { dialog: "phone" | "revoke"; name: string }
  >();
  const close = () => setOpen(undefined);
  return (
    <Page
      title="Keys"
      description="One for each person and program, so that cards and the log say who asked and who decided."
      actions={
        <>
          <Button
            variant={keyless ? "primary" : "secondary"}
            icon={Plus}
            onClick={() => setOpen({ dialog: "add" })}
          >
            Add key
          </Button>
          {!keyless && (
            <Button variant="primary" icon={UserPlus} onClick={() => setOpen({ dialog: "invite" })}>
              Invite someone
            </Button>
          )}
        </>
      }
    >
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {({ keys }) => (
          <Panel flush>
            {keys.length === 0 ? (
              <Empty icon={KeyRound} title="There are no keys yet">
                Whoever reaches this simulator is its owner. Real PayPal answers nobody without a key.
              </Empty>
            ) : (
              <KeyTable
                keys={keys}
                onPhone={(name) => setOpen({ dialog: "phone", name })}
                onInvite={(name) => setOpen({ dialog: "invite", name })}
                onRevoke={(name) => setOpen({ dialog: "revoke", name })}
              />
            )}
          </Panel>
        )}
      </Loaded>
      {open?.dialog === "add" && <AddKey onAdded={resource.reload} onClose={close} />}
      {open?.dialog === "invite" && <Invite name={open.name} onInvited={resource.reload} onClose={close} />}
      {open?.dialog === "phone" && <PhonePass name={open.name} onClose={close} />}
      {open?.dialog === "revoke" && (
        <RevokeKey
          name={open.name}
          keys={resource.data?.keys ?? []}
          onRevoked={resource.reload}
          onClose={close}
        />
      )}
    </Page>
  );
}

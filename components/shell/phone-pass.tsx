import { RotateCw } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { SignInCodeReply } from "@/lib/http/replies";
import { SECOND_MS } from "@/lib/shared/time";
import { api } from "../data/api";
import { useNow, useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { isLocalLink } from "../keys/local-link";
import { Button } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import QrCode from "../ui/qr-code";
import { Skeleton } from "../ui/states";
import { formatRemaining } from "../ui/time";

/** A single-use QR code that signs a phone in as the caller or, for the owner, as the key `name`. */
export default function PhonePass({ name, onClose }: { name?: string; onClose(): void }) {
  const { caller } = useSession();
  const now = useNow(SECOND_MS);
  const [pass, setPass] = useState<SignInCodeReply>();
  const { submit, busy, error } = useSubmit(async () => {
    setPass(await api<SignInCodeReply>("/api/session/code", { body: { name } }));
  });
  const begin = useEffectEvent(submit);
  useEffect(() => void begin(), []);
  const leftMs = pass ? Date.parse(pass.expires_at) - now : 0;

  return (
    <Dialog
      title="Sign in a phone"
      description={`Whoever scans this is signed in as ${name ?? caller.name}. It works once.`}
      onClose={onClose}
      footer={
        <Button icon={RotateCw} busy={busy} onClick={() => submit()}>
          New code
        </Button>
      }
    >
      <div className="flex flex-col gap-4">
        {error && <Notice tone="bad">{error.message}</Notice>}
        {!pass && !error && <Skeleton className="mx-auto size-56" />}
        {pass && leftMs <= 0 && <Notice>This code has expired.</Notice>}
        {pass && leftMs > 0 && (
          <div className="flex flex-col items-center gap-3">
            <QrCode text={pass.url} label="QR code of the sign-in link" />
            <p className="text-muted text-sm tabular-nums">Expires in {formatRemaining(leftMs)}</p>
            <Copyable label="sign-in link" value={pass.url} />
          </div>
        )}
        {pass && isLocalLink(pass.url) && (
          <Notice tone="warn" title="A phone cannot reach this address">
            Start the server with --host, and set PAYPILOT_URL to the address at which the phone finds it.
          </Notice>
        )}
      </div>
    </Dialog>
  );
}

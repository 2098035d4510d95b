import type { KeyView } from "@/lib/http/replies";
import { api } from "../data/api";
import { useSession } from "../data/session";
import { SureDialog } from "../ui/asking-dialogs";
import { Notice } from "../ui/notice";

type Props = { name: string; keys: KeyView[]; onRevoked(): void; onClose(): void };

export function RevokeKey({ name, keys, onRevoked, onClose }: Props) {
  const { caller } = useSession();
  const otherOwner = keys.some((key) => key.role === "owner" && !key.revoked_at && key.name !== name);
  async function revoke() {
    await api(`/api/keys/${encodeURIComponent(name)}`, { method: "DELETE" });
    onRevoked();
    onClose();
  }
  return (
    <SureDialog title={`Revoke the key for ${name}?`} verb="Revoke" work={revoke} onClose={onClose}>
      <p>It stops working at once, in every browser and phone that it signed in. This cannot be undone.</p>
      {name === caller.name && (
        <Notice tone="warn" title="This is the key that you are using">
          You will be signed out.
          {!otherOwner &&
            " There is no other owner, so the way back in is on the server, with “paypilot sign-in”."}
        </Notice>
      )}
    </SureDialog>
  );
}

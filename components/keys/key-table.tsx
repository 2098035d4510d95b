import { Link, QrCode } from "lucide-react";
import type { KeyView } from "@/lib/http/replies";
import { FILL, Party } from "../books/cells";
import { useSession } from "../data/session";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { ROLE_WORDS } from "./roles";

type Props = {
  keys: KeyView[];
  onPhone(name: string): void;
  onInvite(name: string): void;
  onRevoke(name: string): void;
};

export function KeyTable({ keys, onPhone, onInvite, onRevoke }: Props) {
  const { caller } = useSession();
  const columns: Column<KeyView>[] = [
    {
      header: "Name",
      className: FILL,
      cell: ({ name, role, source, hint, invited_until, revoked_at }) => (
        <Party name={name === caller.name && !revoked_at ? `${name} (you)` : name}>
          <span className="@md:hidden">{ROLE_WORDS[role].name} · </span>
          {source === "settings"
            ? "From the settings"
            : hint
              ? `Ends in ${hint}`
              : invited_until
                ? "Invited, link not used yet"
                : "Signs in by link"}
        </Party>
      ),
    },
    {
      header: "Role",
      from: "sm",
      cell: ({ role, revoked_at }) => (
        <Badge tone={revoked_at ? "neutral" : "accent"}>{ROLE_WORDS[role].name}</Badge>
      ),
    },
    {
      header: "Added",
      from: "md",
      cell: ({ created_at, created_by }) =>
        created_at && (
          <>
            <Time at={created_at} dateOnly />
            <span className="block max-w-40 truncate text-faint text-xs">by {created_by}</span>
          </>
        ),
    },
    {
      header: "Access",
      numeric: true,
      cell: ({ name, source, hint, revoked_at, suspended }) =>
        revoked_at ? (
          <span className="text-faint">
            Revoked <Time at={revoked_at} dateOnly />
          </span>
        ) : (
          <div className="flex items-center justify-end gap-2">
            {suspended && <Badge tone="warn">Suspended</Badge>}
            {source === "named" && !hint && !suspended && (
              <IconButton icon={Link} label={`New link for ${name}`} onClick={() => onInvite(name)} />
            )}
            {!suspended && (
              <IconButton icon={QrCode} label={`Sign in a phone as ${name}`} onClick={() => onPhone(name)} />
            )}
            {source === "named" && (
              <Button size="sm" variant="danger" aria-label={`Revoke ${name}`} onClick={() => onRevoke(name)}>
                Revoke
              </Button>
            )}
          </div>
        ),
    },
  ];
  const inForceFirst = keys.toSorted((a, b) => Number(Boolean(a.revoked_at)) - Number(Boolean(b.revoked_at)));
  return (
    <Table
      label="Keys"
      columns={columns}
      rows={inForceFirst}
      rowKey={({ name, created_at }) => `${name} ${created_at}`}
    />
  );
}

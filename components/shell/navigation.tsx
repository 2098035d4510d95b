import { Ellipsis } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { ConversationLinks } from "../chat/conversation-links";
import { useSession } from "../data/session";
import { useWaitingCount } from "../data/use-waiting";
import { cx } from "../ui/cx";
import { Dialog } from "../ui/dialog";
import { Account } from "./account";
import { LogoMark } from "./logo";
import { GROUPS, PLACES, type Place } from "./places";

const TABS = PLACES.filter(({ tab }) => tab);
const FURTHER = PLACES.filter(({ tab }) => !tab);

function useIsHere(): (place: Place) => boolean {
  const [, section] = usePathname().split("/");
  return ({ href }) => href === (section === "chat" ? "/" : `/${section}`);
}

function WaitingCount({ className }: { className: string }) {
  const waiting = useWaitingCount();
  if (waiting === 0) return null;
  return (
    <span
      className={cx(
        "min-w-4.5 rounded-full bg-accent px-1 text-center font-medium text-[0.6875rem] text-on-accent tabular-nums leading-4.5",
        className,
      )}
    >
      {waiting}
      <span className="sr-only"> waiting</span>
    </span>
  );
}

function PlaceLinks({ places, onFollow }: { places: Place[]; onFollow?(): void }) {
  const { can } = useSession();
  const isHere = useIsHere();
  const offered = places.filter(({ role = "viewer" }) => can(role));
  return GROUPS.map((group, index) => (
    <div key={group} className="flex flex-col not-first:pt-3">
      <p className={index === 0 ? "sr-only" : "px-2.5 pb-1 font-medium text-faint text-xs"}>{group}</p>
      {offered
        .filter((place) => place.group === group)
        .map((place) => (
          <Link
            key={place.href}
            href={place.href}
            prefetch={false}
            onClick={onFollow}
            aria-current={isHere(place) ? "page" : undefined}
            className="group flex h-11 items-center gap-2.5 rounded-lg px-2.5 font-medium text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink lg:h-8"
          >
            <place.icon className="size-4 group-aria-[current]:text-accent-ink" />
            {place.label}
            {place.href === "/approvals" && <WaitingCount className="ml-auto" />}
          </Link>
        ))}
    </div>
  ));
}

export function Sidebar() {
  return (
    <aside className="fixed inset-y-0 left-0 flex w-60 flex-col border-r bg-canvas max-lg:hidden">
      <div className="flex h-(--top-bar) shrink-0 items-center gap-2.5 px-4.5 font-semibold text-lg tracking-tight">
        <LogoMark />
        PayPilot
      </div>
      <div className="flex grow flex-col gap-5 overflow-y-auto p-2.5">
        <nav aria-label="Pages">
          <PlaceLinks places={PLACES} />
        </nav>
        <ConversationLinks heading="Conversations" />
      </div>
      <div className="border-t p-2.5">
        <Account />
      </div>
    </aside>
  );
}

const TAB =
  "relative flex flex-col items-center justify-center gap-1 font-medium text-[0.6875rem] leading-none -outline-offset-4";

/** A phone's navigation, where a thumb reaches it. */
export function BottomBar() {
  const [open, setOpen] = useState(false);
  const isHere = useIsHere();
  const colour = (here: boolean) => (here ? "text-accent-ink" : "text-muted");
  return (
    <nav
      aria-label="Pages"
      className="fixed inset-x-0 bottom-0 z-20 grid h-(--bottom-bar) grid-cols-5 border-t bg-surface pb-[env(safe-area-inset-bottom)] lg:hidden"
    >
      {TABS.map((place) => (
        <Link
          key={place.href}
          href={place.href}
          prefetch={false}
          aria-current={isHere(place) ? "page" : undefined}
          className={cx(TAB, colour(isHere(place)))}
        >
          <place.icon className="size-5" />
          {place.label}
          {place.href === "/approvals" && <WaitingCount className="absolute top-1 left-1/2 ml-1" />}
        </Link>
      ))}
      <button type="button" onClick={() => setOpen(true)} className={cx(TAB, colour(FURTHER.some(isHere)))}>
        <Ellipsis className="size-5" />
        More
      </button>
      {open && (
        <Dialog title="More" onClose={() => setOpen(false)}>
          <div className="-m-2.5">
            <PlaceLinks places={FURTHER} onFollow={() => setOpen(false)} />
            <div className="mt-2.5 border-t pt-2.5">
              <Account />
            </div>
          </div>
        </Dialog>
      )}
    </nav>
  );
}

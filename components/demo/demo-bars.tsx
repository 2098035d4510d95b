import { Compass, type LucideIcon, RotateCcw } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { CONVERSATIONS_CHANGED } from "../chat/conversation-links";
import { useSession } from "../data/session";
import { TopBar } from "../shell/top-bar";
import { Button } from "../ui/button";
import { useTourPlace } from "./use-tour-place";

const Tour = lazy(() => import("./tour"));
const ResetDialog = lazy(() => import("./reset-dialog"));

/** The top bar of a demo, with the tour beneath it and, for a visitor, Reset. */
export function DemoBars() {
  const { visit, can, refresh } = useSession();
  const [place, move] = useTourPlace(visit !== undefined);
  const [resetting, setResetting] = useState(false);
  const hasAllowance = Boolean(visit?.model_messages_left);

  // Any message may be the model's last, and the bar must say what answers the next.
  useEffect(() => {
    if (!hasAllowance) return;
    addEventListener(CONVERSATIONS_CHANGED, refresh);
    return () => removeEventListener(CONVERSATIONS_CHANGED, refresh);
  }, [hasAllowance, refresh]);

  if (!can("owner")) return <TopBar />;
  return (
    <>
      <TopBar>
        <div className="flex max-sm:-ml-2.5">
          <BarButton icon={Compass} label="Tour" onClick={() => move({ open: !place.open })} />
          {visit && <BarButton icon={RotateCcw} label="Reset" onClick={() => setResetting(true)} />}
        </div>
      </TopBar>
      <Suspense>{place.open && <Tour place={place} move={move} />}</Suspense>
      <Suspense>
        {visit && resetting && <ResetDialog visit={visit} onClose={() => setResetting(false)} />}
      </Suspense>
    </>
  );
}

function BarButton({ icon, label, onClick }: { icon: LucideIcon; label: string; onClick(): void }) {
  return (
    <Button variant="ghost" size="sm" icon={icon} onClick={onClick}>
      <span className="max-sm:sr-only">{label}</span>
    </Button>
  );
}

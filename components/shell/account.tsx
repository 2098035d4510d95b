import { LogOut, Smartphone } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { ROLE_WORDS } from "../keys/roles";
import { IconButton } from "../ui/button";

const PhonePass = lazy(() => import("./phone-pass"));

/** Who is signed in, with the ways to a phone and out. */
export function Account() {
  const { caller, keyless, public_demo, signOut } = useSession();
  const [showingPass, setShowingPass] = useState(false);
  const leaving = useSubmit(signOut);
  return (
    <div className="flex flex-wrap items-center gap-y-1 pl-1.5">
      <span
        aria-hidden="true"
        className="mr-2.5 grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-medium text-accent-ink text-xs uppercase"
      >
        {[...caller.name][0]}
      </span>
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium text-sm">{caller.name}</p>
        <p className="text-faint text-xs">{ROLE_WORDS[caller.role].name}</p>
      </div>
      {!keyless && !public_demo && (
        <>
          <IconButton icon={Smartphone} label="Sign in a phone" onClick={() => setShowingPass(true)} />
          <IconButton icon={LogOut} label="Sign out" onClick={() => leaving.submit()} />
        </>
      )}
      {leaving.error && (
        <p role="alert" className="w-full text-bad text-xs">
          {leaving.error.message}
        </p>
      )}
      <Suspense>{showingPass && <PhonePass onClose={() => setShowingPass(false)} />}</Suspense>
    </div>
  );
}

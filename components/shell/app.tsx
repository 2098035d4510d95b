"use client";

import { lazy, type ReactNode, Suspense } from "react";
import { SessionContext } from "../data/session";
import { Shell } from "./shell";
import { Invitation, SignIn, Unavailable } from "./sign-in";
import { useAccess } from "./use-access";

const Entrance = lazy(() => import("../demo/entrance"));
const Setup = lazy(() => import("../setup/setup"));

const SETUP_IS_OVER =
  "This set-up link has been used, and PayPilot is running. To change its settings, stop it and run the set-up again.";

/** No page is drawn, and nothing is asked of the server, until it has said who this browser is. */
export function App({ children }: { children: ReactNode }) {
  const { session, person, error, passError, link, dropLink, signIn, refresh } = useAccess();
  if (link.invitation && (session || error))
    return (
      <Invitation
        key={link.invitation}
        code={link.invitation}
        current={session?.caller.name}
        signIn={signIn}
        onLeave={dropLink}
      />
    );
  if (session) {
    return (
      <SessionContext value={session}>
        {/* Keyed, so that nothing read for one person is left on screen for the next. */}
        <Shell key={person} passError={passError}>
          {children}
        </Shell>
      </SessionContext>
    );
  }
  if (!error) return <title>PayPilot</title>;
  if (error.code === "being_set_up")
    return (
      <Suspense>
        <Setup code={link.setup} />
      </Suspense>
    );
  if (["no_shop", "shop_closed"].includes(error.code))
    return (
      <Suspense>
        <Entrance closed={error.code !== "no_shop"} />
      </Suspense>
    );
  if (error.status === 401)
    return <SignIn signIn={signIn} notice={link.setup ? SETUP_IS_OVER : passError?.message} />;
  return <Unavailable error={error} retry={refresh} />;
}

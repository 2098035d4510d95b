"use client";

import { lazy, type ReactNode, Suspense } from "react";
import { SessionContext } from "../data/session";
import { Shell } from "./shell";
import { SignIn, Unavailable } from "./sign-in";
import { useAccess } from "./use-access";

const Entrance = lazy(() => import("../demo/entrance"));

/** No page is drawn, and nothing is asked of the server, until it has said who this browser is. */
export function App({ children }: { children: ReactNode }) {
  const { session, error, passError, signIn, refresh } = useAccess();
  if (session) {
    return (
      <SessionContext value={session}>
        <Shell passError={passError}>{children}</Shell>
      </SessionContext>
    );
  }
  if (!error) return <title>PayPilot</title>;
  if (["no_shop", "shop_closed"].includes(error.code))
    return (
      <Suspense>
        <Entrance closed={error.code !== "no_shop"} />
      </Suspense>
    );
  if (error.status === 401) return <SignIn signIn={signIn} passError={passError} />;
  return <Unavailable error={error} retry={refresh} />;
}

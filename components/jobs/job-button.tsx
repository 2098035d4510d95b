import { type ComponentProps, type ComponentType, useState } from "react";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import type { JobProps } from "./job-dialog";

type Props = ComponentProps<typeof Button> & { ask: Ask; opens: ComponentType<JobProps> };

/** Opens a job's form. Whoever may only read does not get it. */
export function JobButton({ ask, opens: Job, ...rest }: Props) {
  const [open, setOpen] = useState(false);
  if (!useSession().can("agent")) return null;
  return (
    <>
      <Button {...rest} onClick={() => setOpen(true)} />
      {open && <Job ask={ask} onClose={() => setOpen(false)} />}
    </>
  );
}

import { BellRing } from "lucide-react";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { Button } from "../ui/button";

const title = "Chase everyone overdue";

export function ChaseButton({ ask, size }: { ask: Ask; size?: "sm" }) {
  if (!useSession().can("agent")) return null;
  return (
    <Button
      size={size}
      icon={BellRing}
      onClick={() => ask({ title, tool: "invoice_remind", args: { overdue: true } })}
    >
      {title}
    </Button>
  );
}

import {
  ArrowLeftRight,
  CalendarCheck,
  CalendarClock,
  ChartColumn,
  FileText,
  Inbox,
  KeyRound,
  LayoutDashboard,
  Link2,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  ScrollText,
  ShieldCheck,
  Users,
} from "lucide-react";
import type { Role } from "@/lib/shared/caller";

export const GROUPS = ["Daily work", "Books", "Settings"] as const;

export type Place = {
  group: (typeof GROUPS)[number];
  href: string;
  label: string;
  icon: LucideIcon;
  /** Has one of the four tabs on a phone's bar. The others are under "More". */
  tab?: true;
  /** The least role that is offered it. */
  role?: Role;
};

/** Every page in the navigation, in its order within its group. */
export const PLACES: Place[] = [
  { group: "Daily work", href: "/", label: "Chat", icon: MessageSquare, tab: true },
  { group: "Daily work", href: "/approvals", label: "Approvals", icon: Inbox, tab: true },
  { group: "Daily work", href: "/overview", label: "Overview", icon: LayoutDashboard, tab: true },
  { group: "Daily work", href: "/invoices", label: "Invoices", icon: FileText, tab: true },
  { group: "Daily work", href: "/payments", label: "Payments", icon: ArrowLeftRight },
  { group: "Daily work", href: "/links", label: "Links", icon: Link2 },
  { group: "Daily work", href: "/schedules", label: "Schedules", icon: CalendarClock },
  { group: "Daily work", href: "/batches", label: "Batches", icon: ListChecks },

  { group: "Books", href: "/customers", label: "Customers", icon: Users },
  { group: "Books", href: "/reports", label: "Reports", icon: ChartColumn },
  { group: "Books", href: "/month-end", label: "Month end", icon: CalendarCheck },
  { group: "Books", href: "/audit", label: "Audit", icon: ScrollText },

  { group: "Settings", href: "/policy", label: "Policy", icon: ShieldCheck },
  { group: "Settings", href: "/keys", label: "Keys", icon: KeyRound, role: "owner" },
];

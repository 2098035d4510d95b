import type { Role } from "@/lib/shared/caller";
import { Choices } from "../ui/choices";
import { ROLE_WORDS } from "./roles";

export function RoleChoice({ roles, initial }: { roles: readonly Role[]; initial: Role }) {
  const options = roles.map((value) => ({
    value,
    title: ROLE_WORDS[value].name,
    note: ROLE_WORDS[value].may,
  }));
  return <Choices label="Role" name="role" options={options} initial={initial} />;
}

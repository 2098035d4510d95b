import { parseArgs } from "node:util";
import { addKey, BUILT_IN_NAMES, listKeys, newKey, revokeKey } from "../auth/keys";
import { iso } from "../shared/time";
import { UsageError } from "./usage";
import { withStore } from "./with-store";

const change = () => ({ by: BUILT_IN_NAMES.terminal, at: Date.now() });

export async function keys(args: string[]): Promise<number> {
  const { positionals, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { role: { type: "string" } },
  });
  const [verb, name, extra] = positionals;
  if (extra !== undefined) throw new UsageError("Put a name that has spaces in quotes.");
  if (verb === "add" && name !== undefined) await add(name, values.role);
  else if (verb === "revoke" && name !== undefined) await revoke(name);
  else if (verb === "list" && name === undefined) await list();
  else throw new UsageError('Say "keys add NAME --role ROLE", "keys list" or "keys revoke NAME".');
  return 0;
}

async function add(name: string, role: string | undefined): Promise<void> {
  const { data, error } = newKey.safeParse({ name, role });
  if (error)
    throw new UsageError(error.issues.map(({ path, message }) => `For the ${path}, ${message}.`).join(" "));
  const { key } = await withStore((store) => store.tx((q) => addKey(q, data, change())), { create: true });
  console.error(`This is the ${data.role} key "${data.name}". Keep it now: it cannot be shown again.`);
  console.log(key);
}

async function revoke(name: string): Promise<void> {
  await withStore((store) => store.tx((q) => revokeKey(q, name, change())));
  console.log(`The key "${name}" is revoked.`);
}

async function list(): Promise<void> {
  const rows = await withStore((store) => store.read(listKeys), { create: true });
  if (rows.length === 0) return console.log("There are no named keys.");
  const width = Math.max(...rows.map(({ name }) => name.length));
  const day = (at: number) => iso(at).slice(0, 10);
  for (const { name, role, hint, createdAt, revokedAt, suspendedAt } of rows) {
    const suspended = suspendedAt === null ? "" : ", suspended until the owner has reviewed the restore";
    const revoked = revokedAt === null ? suspended : `, revoked ${day(revokedAt)}`;
    console.log(
      `${name.padEnd(width)}  ${role.padEnd(8)}  ${hint ? `…${hint}` : "link "}  added ${day(createdAt)}${revoked}`,
    );
  }
}

import type { Store } from "@/db/store";
import type { Shop } from "../../shop";

// Only the public demo has more than one account.
const ACCOUNTS_KEPT = 50;

/** Gives a function that returns an account's own value, which stays for as long as it is in use. */
export function perAccount<Value>(create: () => Value): (shop: Shop) => Value {
  const stores = new WeakMap<Store, Map<string, Value>>();
  return ({ store, account, timeZone }) => {
    const accounts = stores.get(store) ?? new Map<string, Value>();
    const key = `${account} ${timeZone}`;
    const value = accounts.get(key) ?? create();
    accounts.delete(key);
    stores.set(store, accounts.set(key, value));
    for (const unused of [...accounts.keys()].slice(0, -ACCOUNTS_KEPT)) accounts.delete(unused);
    return value;
  };
}

# Sourced by .ci/run: starts a throwaway PostgreSQL on loopback, and stops it when the shell exits.
pg_bin=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
pg_dir=$(mktemp -d)
pg_port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')

# PostgreSQL refuses to run as root.
as_postgres() { (cd "$pg_dir" && if [ "$(id -u)" = 0 ]; then runuser -u postgres -- "$@"; else "$@"; fi); }
if [ "$(id -u)" = 0 ]; then chown postgres "$pg_dir"; fi

as_postgres "$pg_bin/initdb" --pgdata data --username paypilot --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null
as_postgres "$pg_bin/pg_ctl" --pgdata data --log log --wait start \
  --options "-p $pg_port -k $pg_dir -c listen_addresses=127.0.0.1 -c fsync=off -c max_connections=300" >/dev/null
trap 'as_postgres "$pg_bin/pg_ctl" --pgdata data --mode immediate stop >/dev/null; rm -rf "$pg_dir"' EXIT

export TEST_DATABASE_URL="postgres://paypilot@127.0.0.1:$pg_port/postgres"

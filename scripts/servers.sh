# shellcheck shell=bash
# Sourced in place of setup.sh by the scripts that need PostgreSQL or nginx. Both listen only on loopback.

# shellcheck source=scripts/setup.sh
. "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'; }

# PostgreSQL refuses to run as root.
as_database_owner() {
  if [ "$(id -u)" = 0 ]; then
    (cd / && setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "$@")
  else
    "$@"
  fi
}

need_postgres() {
  local debian
  # Debian keeps the server's programs off the PATH.
  debian=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
  PATH=$PATH:$debian:$tools/postgresql/bin
  has initdb && return
  # Root's cache is closed to the user that the database runs as, so root gets Debian's.
  { [ "$(id -u)" != 0 ] && from_conda postgresql postgresql; } || from_debian postgresql || give_up "please install PostgreSQL"
  PATH=$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
}

# Starts a new, empty PostgreSQL that goes when the script ends, and exports its address as NOUGHTS_TEST_POSTGRES.
# It also offers TLS, with the certificate that NOUGHTS_TEST_CERTIFICATE names.
start_postgres() {
  need_postgres
  need_program node nodejs
  need_program openssl
  local port password
  port=$(free_port) password=$(openssl rand -hex 16)
  postgres_folder=$(as_database_owner mktemp -d /tmp/noughts-postgres.XXXXXX)
  trap stop_postgres EXIT
  echo "$password" | as_database_owner tee "$postgres_folder/password" >/dev/null
  as_database_owner initdb --pgdata "$postgres_folder/data" --username noughts --pwfile "$postgres_folder/password" \
    --auth scram-sha-256 --encoding UTF8 --no-locale --no-sync >/dev/null
  as_database_owner openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost \
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
    -keyout "$postgres_folder/data/server.key" -out "$postgres_folder/data/server.crt" 2>/dev/null
  as_database_owner pg_ctl start --silent --pgdata "$postgres_folder/data" --log "$postgres_folder/log" \
    --options "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories= -c ssl=on" ||
    give_up "PostgreSQL did not start: $(cat "$postgres_folder/log")"
  export NOUGHTS_TEST_POSTGRES=postgres://noughts:$password@127.0.0.1:$port/postgres
  export NOUGHTS_TEST_CERTIFICATE=$postgres_folder/data/server.crt
}

stop_postgres() {
  as_database_owner pg_ctl stop --silent --pgdata "$postgres_folder/data" --mode immediate || true
  rm -rf "$postgres_folder"
}

need_nginx() {
  PATH=$PATH:/usr/sbin
  has nginx || from_debian nginx-light || give_up "please install nginx"
}

#!/bin/sh
# Makes the secrets of a deployment. Those that exist are kept.
set -eu
umask 077
cd "$(dirname "$0")"

random() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

# keep FILE NAME VALUE: gives NAME the value, unless it has one.
keep() {
  touch "$1"
  grep -q "^$2=." "$1" && return
  [ -z "$(tail -c 1 "$1")" ] || echo >>"$1"
  printf '%s=%s\n' "$2" "$3" >>"$1"
}

passwords() {
  for name in REDIS_PASSWORD ROUNDHOUSE_SERVICE_SECRET ROUNDHOUSE_OPERATOR_SECRET; do
    keep "$1" "$name" "$(random)"
  done
}

# Compose takes `$word` in .env for a variable, unless the value is in single quotes.
quote_dollars() {
  quoted=$(sed -E "/^[A-Z_]+_(PASSWORD|SECRET)=[^'\"]*\$/{/[\$][\${]/!s/=(.*[\$].*)/='\1'/;}" "$1")
  printf '%s\n' "$quoted" >"$1"
}

quietly() { said=$("$@" 2>&1) || { echo "$said" >&2; exit 1; }; }

certificates() {
  domain=roundhouse.svc.cluster.local
  key="-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
  printf '[req]\ndistinguished_name=name\n[name]\n' >openssl.cnf
  [ -f ca.crt ] || quietly openssl req -config openssl.cnf -x509 $key -days 3650 -subj "/CN=Roundhouse CA" \
    -addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign \
    -addext subjectKeyIdentifier=hash -keyout ca.key -out ca.crt
  if [ ! -f tls.crt ]; then
    quietly openssl req -config openssl.cnf $key -subj /CN=redis -keyout tls.key -out tls.csr
    printf '%s\n' "subjectAltName=DNS:*.redis.$domain,DNS:*.sentinel.$domain" \
      authorityKeyIdentifier=keyid extendedKeyUsage=serverAuth,clientAuth >openssl.cnf
    quietly openssl x509 -req -in tls.csr -CA ca.crt -CAkey ca.key -CAcreateserial -days 825 \
      -extfile openssl.cnf -out tls.crt
  fi
  rm -f openssl.cnf tls.csr ca.srl
}

case "${1-} ${2-}" in
"compose ")
  passwords ../.env
  quote_dollars ../.env
  echo "The secrets are in .env."
  ;;
"kubernetes postgresql://"?*)
  mkdir -p made-by-make-secrets
  cd made-by-make-secrets
  passwords secrets.env
  printf 'ROUNDHOUSE_ARCHIVE_URL=%s\n' "$2" >archive.env
  certificates
  echo "The secrets are in deploy/made-by-make-secrets."
  ;;
*)
  echo "Usage: $0 compose | $0 kubernetes postgresql://USER:PASSWORD@HOST/DATABASE" >&2
  exit 2
  ;;
esac

#!/bin/sh
# Usage: node.sh redis | sentinel | redis-ready | sentinel-ready, in the node's own volume.
# SELF is this node's name among REDISES or SENTINELS, and ADDRESS is where it listens.
set -eu
umask 077

ask() {
  host=$1 port=$2
  shift 2
  timeout 3 redis-cli --tls --cacert "$TLS/ca.crt" -h "$host" -p "$port" "$@" 2>/dev/null | tr -d '\r'
}

# One line for each Sentinel that answers: the master that it names.
votes() {
  for sentinel in $SENTINELS; do
    ask "$sentinel" 26379 sentinel get-master-addr-by-name roundhouse | head -n 1
  done | grep -Fx "$(printf '%s\n' $REDISES)" || true
}

# Whether every other node reports no data, as at the first start. An unreachable node may have data.
others_are_empty() {
  for redis in $REDISES; do
    [ "$redis" != "$SELF" ] || continue
    [ "$(priority_of "$redis")" = 0 ] && [ "$(ask "$redis" 6379 dbsize)" = 0 ] || return 1
  done
}

priority_of() {
  ask "$1" 6379 config get replica-priority | tail -n 1
}

# The file `incomplete` exists from a start without data until a full copy is on disk.
note_missing_data() {
  files=$(sed -n 's/^file \([^ ]*\) .* type [bi].*/\1/p' appendonlydir/appendonly.aof.manifest 2>/dev/null) || true
  for file in ${files:-none}; do
    if [ ! -f "appendonlydir/$file" ]; then
      touch incomplete
      sync incomplete . 2>/dev/null || sync
      [ ! -d appendonlydir ] || mv appendonlydir "damaged-$(date +%s)"
      return
    fi
  done
}

# A full sync arrives in memory, and reaches the disk with the rewrite that follows it.
has_copy_on_disk() {
  facts=$(ask "$ADDRESS" 6379 info persistence replication keyspace)
  for fact in 'master_link_status:up|db[0-9]+:keys=.*' loading:0 aof_enabled:1 aof_rewrite_in_progress:0 \
    aof_rewrite_scheduled:0 aof_last_bgrewrite_status:ok; do
    echo "$facts" | grep -Eqx "$fact" || return 1
  done
}

# Sentinel never promotes a replica whose priority is 0. This runs beside Redis, which takes over our pid.
allow_promotion_when_complete() {
  while kill -0 $$ 2>/dev/null; do
    if has_copy_on_disk; then
      rm -f incomplete
      [ "$(ask "$ADDRESS" 6379 config set replica-priority 100)" != OK ] || return 0
    fi
    sleep 0.2
  done
}

reigning() {
  for redis in $REDISES; do
    if [ "$(ask "$redis" 6379 role | head -n 1)" = master ]; then echo "$redis"; fi
  done
}

listening() {
  cat <<END
bind $ADDRESS
port 0
tls-port $1
tls-cert-file $TLS/tls.crt
tls-key-file $TLS/tls.key
tls-ca-cert-file $TLS/ca.crt
tls-auth-clients no
tls-replication yes
requirepass $REDISCLI_AUTH
END
}

# A node takes its role from two Sentinels that agree, never from its number or from what it was before.
start_redis() {
  note_missing_data
  while :; do
    master=$(votes | sort | uniq -d)
    if [ -z "$master" ]; then
      echo "Waiting for two Sentinels to name the same master."
    elif [ "$master" = "$SELF" ] && [ -e incomplete ] && ! others_are_empty; then
      echo "This master is new or has lost its data. Waiting for a failover, or for all others to be empty too."
    else
      break
    fi
    sleep 1
  done
  [ "$master" != "$SELF" ] || rm -f incomplete
  {
    listening 6379
    cat <<END
masterauth $REDISCLI_AUTH
replica-announce-ip $SELF
appendonly yes
appendfsync always
save ""
maxmemory $MEMORY
maxmemory-policy noeviction
min-replicas-to-write 1
repl-diskless-sync-delay 0
repl-backlog-size 64mb
END
    [ "$master" = "$SELF" ] || echo "replicaof $master 6379"
    [ ! -e incomplete ] || echo "replica-priority 0"
  } >redis.conf
  if [ -e incomplete ]; then allow_promotion_when_complete & fi
  exec redis-server ./redis.conf
}

# A Sentinel keeps its state. A new one asks the others, then the nodes, and only then picks the first node.
start_sentinel() {
  learnt=$(grep -E '^sentinel (monitor|myid|[a-z]+-epoch|known-[a-z]+) ' sentinel.conf 2>/dev/null) || {
    master=$({ votes; reigning; printf '%s\n' $REDISES; } | sed -n 1p)
    learnt="sentinel monitor roundhouse $master 6379 2"
  }
  {
    listening 26379
    cat <<END
sentinel resolve-hostnames yes
sentinel announce-hostnames yes
sentinel announce-ip $SELF
$learnt
sentinel auth-pass roundhouse $REDISCLI_AUTH
sentinel down-after-milliseconds roundhouse 5000
sentinel failover-timeout roundhouse 15000
END
  } >sentinel.new
  mv sentinel.new sentinel.conf
  exec redis-server ./sentinel.conf --sentinel
}

case $1 in
redis) start_redis ;;
sentinel) start_sentinel ;;
redis-ready)
  ask "$ADDRESS" 6379 ping | grep -qx PONG
  ask "$ADDRESS" 6379 info replication | grep -Eqx 'role:master|master_link_status:up'
  [ "$(priority_of "$ADDRESS")" = 100 ]
  ;;
sentinel-ready) ask "$ADDRESS" 26379 ping | grep -qx PONG ;;
*) exit 2 ;;
esac

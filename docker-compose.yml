# Roundhouse on one machine: docs/operating.md.
#   deploy/make-secrets.sh compose && docker compose up --build --wait
name: roundhouse

# `environment` wins over settings.env, so it holds only the addresses that this file itself fixes.
x-settings: &settings
  ROUNDHOUSE_LISTEN: 0.0.0.0:9000
  ROUNDHOUSE_METRICS_LISTEN: 0.0.0.0:9100
  ROUNDHOUSE_LOBBY_ADDRESS: dns:///lobby:9000
  ROUNDHOUSE_MARKET_ADDRESS: dns:///market:9000
  ROUNDHOUSE_MAP_ADDRESS: dns:///map:9000
  ROUNDHOUSE_OPERATIONS_ADDRESS: dns:///operations:9000
  ROUNDHOUSE_CIVILIZATION_ADDRESS: dns:///civilization:9000
  ROUNDHOUSE_TOURNAMENTS_ADDRESS: dns:///tournaments:9000
  ROUNDHOUSE_NOTICES_ADDRESS: dns:///notices:9000
  ROUNDHOUSE_ROUTES_ADDRESS: dns:///routes:9000

# Any setting of docs/reference.md. The file is read literally, so a `$` in a password is a `$`.
x-own-settings: &own-settings {path: settings.env, required: false, format: raw}

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging: {driver: local}

x-part: &part
  <<: *confined
  image: roundhouse
  pull_policy: never
  init: true
  environment: *settings
  env_file: [deploy/compose/defaults.env, *own-settings]
  tmpfs: ["/tmp:mode=1777"]
  volumes: ["archive:/var/lib/roundhouse"]
  depends_on:
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, ready]
    interval: 10s
    timeout: 5s
    start_period: 2m

services:
  gateway:
    <<: *part
    build: .
    command: [python, -P, -m, roundhouse_gateway]
    environment:
      <<: *settings
      ROUNDHOUSE_LISTEN: 0.0.0.0:8000
      ROUNDHOUSE_GRPC_LISTEN: 0.0.0.0:9000
    # Each replica takes one port of each range.
    ports:
      - ${PUBLISH_AT:-127.0.0.1}:${HTTP_PORTS:-8000-8007}:8000
      - ${PUBLISH_AT:-127.0.0.1}:${GRPC_PORTS:-9000-9007}:9000
    ulimits: {nofile: 65536}

  lobby:
    <<: *part
    command: [python, -P, -m, roundhouse_lobby]
    env_file: [deploy/compose/defaults.env, deploy/compose/lobby.env, *own-settings]

  market:
    <<: *part
    command: [python, -P, -m, roundhouse_market]

  map:
    <<: *part
    command: [python, -P, -m, roundhouse_map]

  operations:
    <<: *part
    command: [python, -P, -m, roundhouse_operations]

  civilization:
    <<: *part
    command: [python, -P, -m, roundhouse_civilization]

  tournaments:
    <<: *part
    command: [python, -P, -m, roundhouse_tournaments]

  notices:
    <<: *part
    command: [python, -P, -m, roundhouse_notices]

  routes:
    <<: *part
    command: [python, -P, -m, roundhouse_routing.api]

  bots:
    <<: *part
    command: [python, -P, -m, roundhouse_bots]

  routing:
    <<: *part
    command: [python, -P, -m, roundhouse_routing]

  redis:
    <<: *confined
    image: redis:8.8-alpine
    user: redis
    # The password is passed in a file, since any user of the host can read a command line.
    command:
      - sh
      - -ec
      - |
        umask 077
        echo "requirepass $$REDISCLI_AUTH" >/tmp/redis.conf
        exec redis-server /tmp/redis.conf --bind 0.0.0.0 --dir /data --save "" \
          --appendonly yes --appendfsync always --maxmemory "$$MEMORY" --maxmemory-policy noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/make-secrets.sh compose}
      MEMORY: ${REDIS_MEMORY:-2gb}
    tmpfs: ["/tmp:mode=1777"]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli -h 127.0.0.1 ping | grep -q PONG"]
      interval: 5s
      timeout: 5s
      start_period: 5m

volumes:
  archive:
  redis:

apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - gateway.yaml
  - lobby.yaml
  - market.yaml
  - map.yaml
  - operations.yaml
  - civilization.yaml
  - tournaments.yaml
  - notices.yaml
  - routes.yaml
  - bots.yaml
  - routing.yaml
patches:
  - path: every-part.yaml
    target: {kind: Deployment}
configMapGenerator:
  - name: settings
    literals:
      - ROUNDHOUSE_LISTEN=0.0.0.0:9000
      - ROUNDHOUSE_METRICS_LISTEN=0.0.0.0:9100
      - ROUNDHOUSE_LOG_FORMAT=json
      - ROUNDHOUSE_PUBLIC_METRICS=off
      # A pod that is terminating keeps serving until DNS and load balancers have dropped it, and then drains.
      - ROUNDHOUSE_DRAIN_DELAY_SECONDS=10
      - ROUNDHOUSE_DRAIN_SECONDS=10
      # Every replica that could be promoted. docs/operating.md weighs this against 1.
      - ROUNDHOUSE_REDIS_REPLICAS=2
      # Headless services: each name gives every ready replica, and callers take them in turn.
      - ROUNDHOUSE_LOBBY_ADDRESS=dns:///lobby.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_MARKET_ADDRESS=dns:///market.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_MAP_ADDRESS=dns:///map.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_OPERATIONS_ADDRESS=dns:///operations.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_CIVILIZATION_ADDRESS=dns:///civilization.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_TOURNAMENTS_ADDRESS=dns:///tournaments.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_NOTICES_ADDRESS=dns:///notices.roundhouse.svc.cluster.local:9000
      - ROUNDHOUSE_ROUTES_ADDRESS=dns:///routes.roundhouse.svc.cluster.local:9000

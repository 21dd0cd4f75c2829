apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [redis.yaml, sentinel.yaml]
patches:
  - path: every-node.yaml
    target: {kind: StatefulSet}
configMapGenerator:
  - name: redis-scripts
    files: [node.sh]
  - name: redis-nodes
    literals:
      - TLS=/tls
      - REDISES=redis-0.redis.roundhouse.svc.cluster.local
        redis-1.redis.roundhouse.svc.cluster.local
        redis-2.redis.roundhouse.svc.cluster.local
      - SENTINELS=sentinel-0.sentinel.roundhouse.svc.cluster.local
        sentinel-1.sentinel.roundhouse.svc.cluster.local
        sentinel-2.sentinel.roundhouse.svc.cluster.local

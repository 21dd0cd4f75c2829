# Roundhouse on Kubernetes: docs/operating.md.
#   deploy/make-secrets.sh kubernetes postgresql://... && kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Host names and Redis's certificate have this name in them too.
namespace: roundhouse
resources:
  - namespace.yaml
  - network.yaml
  - parts
  - redis
  - monitoring/prometheus.yaml
images:
  - {name: roundhouse, newName: registry.example/roundhouse, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    behavior: merge
    # Yours, from docs/reference.md: ROUNDHOUSE_PUBLIC_URL and ROUNDHOUSE_TRUSTED_PROXIES at least.
    literals:
      - ROUNDHOUSE_LOG_LEVEL=warning
  - name: prometheus
    files: [alerts.yml, monitoring/prometheus.yml]
secretGenerator:
  - name: secrets
    envs: [made-by-make-secrets/secrets.env]
  - name: archive
    envs: [made-by-make-secrets/archive.env]
  - name: redis-tls
    files: [made-by-make-secrets/ca.crt, made-by-make-secrets/tls.crt, made-by-make-secrets/tls.key]

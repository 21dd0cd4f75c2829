# Nothing comes in unless a policy below allows it, and nothing but DNS leaves the namespace.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: default}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to: [{podSelector: {}}]
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: public}
spec:
  podSelector:
    matchLabels: {part: gateway}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8000}, {port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: from-gateway}
spec:
  podSelector:
    matchExpressions: [{key: part, operator: In, values: [tournaments, notices, routes]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: part, operator: In, values: [gateway]}]
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: to-lobby}
spec:
  podSelector:
    matchExpressions: [{key: part, operator: In, values: [lobby]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: part, operator: In, values: [gateway, tournaments]}]
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: to-rules}
spec:
  podSelector:
    matchExpressions: [{key: part, operator: In, values: [market, map, operations, civilization]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: part, operator: In, values: [gateway, lobby, bots]}]
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
# Operations plays an imported game through its partners in a dry run.
metadata: {name: dry-runs}
spec:
  podSelector:
    matchExpressions: [{key: part, operator: In, values: [market, map]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: part, operator: In, values: [operations]}]
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: redis}
spec:
  podSelector:
    matchLabels: {tier: storage}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: tier, operator: In, values: [platform, storage]}]
      ports: [{port: 6379}, {port: 26379}]
---
# Scraping, and the archive's PostgreSQL. Add its address, and your collector of traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: platform}
spec:
  podSelector:
    matchLabels: {tier: platform}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {part: prometheus}
      ports: [{port: 9100}]
  egress:
    - ports: [{port: 5432}]
---
# Webhooks and mail go to public addresses only.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deliveries}
spec:
  podSelector:
    matchLabels: {part: notices}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
---
# KEDA asks for the queues' lengths. Prometheus asks Kubernetes for pods, and tells an Alertmanager.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: prometheus}
spec:
  podSelector:
    matchLabels: {part: prometheus}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: keda}
      ports: [{port: 9090}]
  egress:
    - ports: [{port: 443}, {port: 6443}, {port: 9093}]

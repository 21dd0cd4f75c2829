apiVersion: apps/v1
kind: Deployment
metadata: {name: routing}
spec:
  selector:
    matchLabels: {part: routing}
  template:
    metadata:
      labels: {part: routing}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_routing]
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: routing}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: routing}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: routing}
spec:
  scaleTargetRef: {name: routing}
  minReplicaCount: 2
  maxReplicaCount: 32
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.roundhouse.svc:9090
        query: max(avg_over_time(roundhouse_queue_depth{queue=~"routing|routing-analysis"}[1m]))
        threshold: "1"
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.roundhouse.svc:9090
        query: max(avg_over_time(roundhouse_queue_depth{queue="routing-jobs"}[1m]))
        threshold: "4"

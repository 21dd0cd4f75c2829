apiVersion: apps/v1
kind: Deployment
metadata: {name: bots}
spec:
  selector:
    matchLabels: {part: bots}
  template:
    metadata:
      labels: {part: bots}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_bots]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: bots}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: bots}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: bots}
spec:
  scaleTargetRef: {name: bots}
  minReplicaCount: 2
  maxReplicaCount: 16
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.roundhouse.svc:9090
        query: max(avg_over_time(roundhouse_queue_depth{queue="bots"}[1m]))
        # Waiting games per worker: as many as one worker plays at once.
        threshold: "8"

apiVersion: apps/v1
kind: Deployment
metadata: {name: tournaments}
spec:
  selector:
    matchLabels: {part: tournaments}
  template:
    metadata:
      labels: {part: tournaments}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_tournaments]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: tournaments}
spec:
  clusterIP: None
  selector: {part: tournaments}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: tournaments}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: tournaments}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: tournaments}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tournaments}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

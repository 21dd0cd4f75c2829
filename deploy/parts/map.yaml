apiVersion: apps/v1
kind: Deployment
metadata: {name: map}
spec:
  selector:
    matchLabels: {part: map}
  template:
    metadata:
      labels: {part: map}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_map]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: map}
spec:
  clusterIP: None
  selector: {part: map}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: map}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: map}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: map}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: map}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

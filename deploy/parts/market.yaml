apiVersion: apps/v1
kind: Deployment
metadata: {name: market}
spec:
  selector:
    matchLabels: {part: market}
  template:
    metadata:
      labels: {part: market}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_market]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: market}
spec:
  clusterIP: None
  selector: {part: market}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: market}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: market}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: market}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: market}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

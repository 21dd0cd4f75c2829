apiVersion: apps/v1
kind: Deployment
metadata: {name: operations}
spec:
  selector:
    matchLabels: {part: operations}
  template:
    metadata:
      labels: {part: operations}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_operations]
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: operations}
spec:
  clusterIP: None
  selector: {part: operations}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: operations}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: operations}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: operations}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: operations}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

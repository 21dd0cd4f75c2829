apiVersion: apps/v1
kind: Deployment
metadata: {name: civilization}
spec:
  selector:
    matchLabels: {part: civilization}
  template:
    metadata:
      labels: {part: civilization}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_civilization]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: civilization}
spec:
  clusterIP: None
  selector: {part: civilization}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: civilization}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: civilization}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: civilization}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: civilization}
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

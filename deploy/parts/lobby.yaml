apiVersion: apps/v1
kind: Deployment
metadata: {name: lobby}
spec:
  selector:
    matchLabels: {part: lobby}
  template:
    metadata:
      labels: {part: lobby}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_lobby]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          env:
            - name: ROUNDHOUSE_OPERATOR_SECRET
              valueFrom:
                secretKeyRef: {name: secrets, key: ROUNDHOUSE_OPERATOR_SECRET}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: lobby}
spec:
  clusterIP: None
  selector: {part: lobby}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: lobby}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: lobby}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: lobby}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: lobby}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  selector:
    matchLabels: {part: gateway}
  template:
    metadata:
      labels: {part: gateway}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_gateway]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          env:
            - {name: ROUNDHOUSE_LISTEN, value: "0.0.0.0:8000"}
            - {name: ROUNDHOUSE_GRPC_LISTEN, value: "0.0.0.0:9000"}
          ports:
            - {name: http, containerPort: 8000}
            - {name: grpc, containerPort: 9000}
---
# Point an Ingress or a load balancer here.
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {part: gateway}
  ports:
    - {name: http, port: 8000, targetPort: http}
    - {name: grpc, port: 9000, targetPort: grpc, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: gateway}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

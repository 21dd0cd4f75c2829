# The route service's API. routing.yaml has its workers.
apiVersion: apps/v1
kind: Deployment
metadata: {name: routes}
spec:
  selector:
    matchLabels: {part: routes}
  template:
    metadata:
      labels: {part: routes}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_routing.api]
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {memory: 1Gi}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: routes}
spec:
  clusterIP: None
  selector: {part: routes}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: routes}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: routes}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: routes}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: routes}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

apiVersion: apps/v1
kind: Deployment
metadata: {name: notices}
spec:
  selector:
    matchLabels: {part: notices}
  template:
    metadata:
      labels: {part: notices}
    spec:
      containers:
        - name: part
          args: [python, -P, -m, roundhouse_notices]
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 512Mi}
          env:
            - name: ROUNDHOUSE_SMTP_URL
              valueFrom:
                secretKeyRef: {name: secrets, key: ROUNDHOUSE_SMTP_URL, optional: true}
          ports:
            - {name: grpc, containerPort: 9000}
---
apiVersion: v1
kind: Service
metadata: {name: notices}
spec:
  clusterIP: None
  selector: {part: notices}
  ports:
    - {name: grpc, port: 9000, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: notices}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {part: notices}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: notices}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: notices}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}

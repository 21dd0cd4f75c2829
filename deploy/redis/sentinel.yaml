apiVersion: apps/v1
kind: StatefulSet
metadata: {name: sentinel}
spec:
  serviceName: sentinel
  selector:
    matchLabels: {part: sentinel}
  template:
    metadata:
      labels: {part: sentinel}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {part: sentinel}
      containers:
        - name: node
          command: [sh, /scripts/node.sh, sentinel]
          env:
            - {name: SELF, value: $(POD).sentinel.roundhouse.svc.cluster.local}
          ports:
            - {name: sentinel, containerPort: 26379}
          readinessProbe:
            exec: {command: [sh, /scripts/node.sh, sentinel-ready]}
            periodSeconds: 5
            timeoutSeconds: 8
          # A node may wait for the Sentinels, or load its data, for a long time.
          startupProbe:
            tcpSocket: {port: sentinel}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            tcpSocket: {port: sentinel}
            periodSeconds: 30
          resources:
            requests: {cpu: 50m, memory: 32Mi}
            limits: {memory: 128Mi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata: {name: sentinel}
spec:
  clusterIP: None
  # Nodes must find each other in order to become ready.
  publishNotReadyAddresses: true
  selector: {part: sentinel}
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: sentinel}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {part: sentinel}

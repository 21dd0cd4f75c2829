apiVersion: apps/v1
kind: StatefulSet
metadata: {name: redis}
spec:
  serviceName: redis
  selector:
    matchLabels: {part: redis}
  template:
    metadata:
      labels: {part: redis}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {part: redis}
      containers:
        - name: node
          command: [sh, /scripts/node.sh, redis]
          env:
            - {name: SELF, value: $(POD).redis.roundhouse.svc.cluster.local}
            # Half the memory limit: rewriting the AOF, or syncing a replica, forks the process.
            - {name: MEMORY, value: 3gb}
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec: {command: [sh, /scripts/node.sh, redis-ready]}
            periodSeconds: 5
            timeoutSeconds: 8
          # A node may wait for the Sentinels, or load its data, for a long time.
          startupProbe:
            tcpSocket: {port: redis}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 30
          resources:
            requests: {cpu: "1", memory: 6Gi}
            limits: {memory: 6Gi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata: {name: redis}
spec:
  clusterIP: None
  # Nodes must find each other in order to become ready.
  publishNotReadyAddresses: true
  selector: {part: redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: redis}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {part: redis}

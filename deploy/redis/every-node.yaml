# What Redis's nodes and its Sentinels have in common.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: every-node}
spec:
  replicas: 3
  # After an outage the master may be any pod, and the others wait for it.
  podManagementPolicy: Parallel
  minReadySeconds: 15
  template:
    metadata:
      labels: {tier: storage}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: node
          image: redis:8.8-alpine
          workingDir: /data
          envFrom:
            - configMapRef: {name: redis-nodes}
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: ADDRESS
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: secrets, key: REDIS_PASSWORD}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts, readOnly: true}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        - name: scripts
          configMap: {name: redis-scripts}
        - name: tls
          secret: {secretName: redis-tls, defaultMode: 0440}

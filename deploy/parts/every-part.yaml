# What the parts have in common. None names a number of replicas, which its autoscaler owns.
apiVersion: apps/v1
kind: Deployment
metadata: {name: every-part}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: {tier: platform}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {tier: platform}
          matchLabelKeys: [part]
      containers:
        - name: part
          image: roundhouse
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: archive}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: secrets, key: REDIS_PASSWORD}
            - name: ROUNDHOUSE_REDIS_URL
              value: "rediss+sentinel://:$(REDIS_PASSWORD)@\
                sentinel-0.sentinel.roundhouse.svc.cluster.local:26379,\
                sentinel-1.sentinel.roundhouse.svc.cluster.local:26379,\
                sentinel-2.sentinel.roundhouse.svc.cluster.local:26379\
                /roundhouse?ssl_ca_certs=/tls/ca.crt"
            - name: ROUNDHOUSE_SERVICE_SECRET
              valueFrom:
                secretKeyRef: {name: secrets, key: ROUNDHOUSE_SERVICE_SECRET}
          ports:
            - {name: metrics, containerPort: 9100}
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 4
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        - name: tls
          secret:
            secretName: redis-tls
            items: [{key: ca.crt, path: ca.crt}]

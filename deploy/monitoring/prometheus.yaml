# A small Prometheus, for the alerts and the workers' autoscaling. Its history is lost with its pod.
apiVersion: apps/v1
kind: Deployment
metadata: {name: prometheus}
spec:
  selector:
    matchLabels: {part: prometheus}
  template:
    metadata:
      labels: {part: prometheus}
    spec:
      serviceAccountName: prometheus
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        fsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: prometheus
          image: prom/prometheus:v3.5.0
          args:
            - --config.file=/etc/prometheus/prometheus.yml
            - --storage.tsdb.path=/prometheus
            - --storage.tsdb.retention.size=2GB
          ports:
            - {name: web, containerPort: 9090}
          livenessProbe:
            httpGet: {path: /-/healthy, port: web}
          readinessProbe:
            httpGet: {path: /-/ready, port: web}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: configuration, mountPath: /etc/prometheus, readOnly: true}
            - {name: history, mountPath: /prometheus}
      volumes:
        - name: configuration
          configMap: {name: prometheus}
        - name: history
          emptyDir: {sizeLimit: 4Gi}
---
apiVersion: v1
kind: Service
metadata: {name: prometheus}
spec:
  selector: {part: prometheus}
  ports:
    - {name: web, port: 9090, targetPort: web}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: prometheus}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: prometheus}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: prometheus}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: prometheus}
subjects:
  - {kind: ServiceAccount, name: prometheus, namespace: roundhouse}

apiVersion: v1
kind: Namespace
metadata:
  name: roundhouse
  labels: {pod-security.kubernetes.io/enforce: restricted}

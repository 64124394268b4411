apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "pool-progress.metadata" . | nindent 2 }}
data:
  {{- include "pool-progress.files" . | nindent 2 }}

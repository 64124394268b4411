apiVersion: console.openshift.io/v1
kind: ConsolePlugin
metadata:
  name: {{ include "pool-progress.name" . }}
  labels:
    {{- include "pool-progress.labels" . | nindent 4 }}
spec:
  displayName: Pool progress
  i18n:
    loadType: Preload
  backend:
    type: Service
    service:
      name: {{ include "pool-progress.name" . }}
      namespace: {{ .Release.Namespace | quote }}
      port: 9443
      basePath: /

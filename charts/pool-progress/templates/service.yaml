apiVersion: v1
kind: Service
metadata:
  {{- include "pool-progress.metadata" . | nindent 2 }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: {{ include "pool-progress.name" . }}-cert
spec:
  selector:
    {{- include "pool-progress.selector" . | nindent 4 }}
  ports:
    - name: https
      port: 9443
      targetPort: https

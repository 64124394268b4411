{{- if and .Values.disruptionBudget.enabled (gt (int .Values.replicas) 1) }}
{{- /* With one node to run on, the first replica's replacement could never start, and the second would never leave. */}}
{{- $infrastructure := dict }}
{{- if .Capabilities.APIVersions.Has "config.openshift.io/v1/Infrastructure" }}
{{- $infrastructure = lookup "config.openshift.io/v1" "Infrastructure" "" "cluster" }}
{{- end }}
{{- if ne (dig "status" "infrastructureTopology" "" $infrastructure) "SingleReplica" }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "pool-progress.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "pool-progress.selector" . | nindent 6 }}
{{- end }}
{{- end }}

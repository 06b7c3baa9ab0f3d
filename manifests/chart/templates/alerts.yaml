{{- if (.Values.prometheusRule | default dict).enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "occm.metadata" (dict "root" . "namespace" .Release.Namespace "labels" .Values.prometheusRule.additionalLabels) | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}

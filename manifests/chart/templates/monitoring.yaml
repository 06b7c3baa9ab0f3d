{{- if include "occm.monitored" . }}
{{- $selector := include "occm.selector" . | fromYaml }}
apiVersion: v1
kind: Service
metadata: {{- include "occm.metadata" (dict "root" . "namespace" .Release.Namespace "labels" $selector) | nindent 2 }}
spec:
  selector: {{ toJson $selector }}
  ports:
    - {name: http, protocol: TCP, port: {{ include "occm.securePort" . }}}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "occm.metadata" (dict "root" . "namespace" .Release.Namespace "labels" .Values.serviceMonitor.additionalLabels) | nindent 2 }}
spec:
  selector:
    matchLabels: {{ toJson $selector }}
  jobLabel: component
  endpoints:
    - port: http
      scheme: https
      interval: 30s
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      # The certificate is self-signed.
      tlsConfig: {insecureSkipVerify: true}
      # Keep the service and namespace labels of load balancer metrics; Prometheus would rename them.
      honorLabels: true
{{- end }}

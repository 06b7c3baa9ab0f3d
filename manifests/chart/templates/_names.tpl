{{- define "occm.name" -}}
{{ .Values.nameOverride | default .Chart.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* Equal to upstream's, since a DaemonSet's selector is immutable. */}}
{{- define "occm.selector" -}}
{{ dict "app" (include "occm.name" .) "component" "controllermanager" "release" .Release.Name | toYaml }}
{{- end }}

{{/* An object's metadata. Takes the root as "root", and may take "name", "namespace" and "labels". */}}
{{- define "occm.metadata" -}}
{{- $standard := dict
  "app.kubernetes.io/name" (include "occm.name" .root)
  "app.kubernetes.io/instance" .root.Release.Name
  "app.kubernetes.io/version" .root.Chart.AppVersion
  "app.kubernetes.io/managed-by" .root.Release.Service -}}
name: {{ .name | default (include "occm.name" .root) | quote }}
{{- with .namespace }}
namespace: {{ quote . }}
{{- end }}
labels: {{ merge (dict) (.labels | default dict) (.root.Values.commonLabels | default dict) $standard | toJson }}
{{- with .root.Values.commonAnnotations }}
annotations: {{ toJson . }}
{{- end }}
{{- end }}

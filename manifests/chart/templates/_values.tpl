{{/* A scalar as text. toJson keeps a large number from becoming 3.6e+06. */}}
{{- define "occm.text" -}}
{{- if kindIs "string" . }}{{ . }}{{ else if not (kindIs "invalid" .) }}{{ toJson . }}{{ end }}
{{- end }}

{{/* Upstream's chart does not quote the name, so quotes inside it, as in '"007"', are not part of it. */}}
{{- define "occm.clusterName" -}}
{{- $name := include "occm.text" .Values.cluster.name }}
{{- $unquoted := get (print "name: " $name | fromYaml) "name" }}
{{- if and $unquoted (kindIs "string" $unquoted) }}{{ $unquoted }}{{ else }}{{ $name }}{{ end }}
{{- end }}

{{- define "occm.secretName" -}}
{{ .Values.secret.name | default "cloud-config" }}
{{- end }}

{{/* "true" or nothing. */}}
{{- define "occm.monitored" -}}
{{- if (.Values.serviceMonitor | default dict).enabled }}true{{ end }}
{{- end }}

{{/* The bytes in a Kubernetes quantity, such as 128Mi, 0.2G or 2e8. */}}
{{- define "occm.bytes" -}}
{{- $quantity := include "occm.text" . }}
{{- $unit := regexFind "[A-Za-z]*$" $quantity }}
{{- $units := dict "" 1 "m" 1e-3 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 0x400 "Mi" 0x100000 "Gi" 0x40000000 "Ti" 0x10000000000 }}
{{- mulf (trimSuffix $unit $quantity | float64) (get $units $unit | default 0) | ceil | int64 }}
{{- end }}

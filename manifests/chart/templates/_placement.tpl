{{/*
The pod's nodeSelector and affinity, as JSON. Installers give the control-plane label different values,
"true" on RKE2 and k3s. So its empty value asks only for the key, which takes a term of affinity.
*/}}
{{- define "occm.placement" -}}
{{- $label := "node-role.kubernetes.io/control-plane" }}
{{- $selector := .Values.nodeSelector | default dict }}
{{- $affinity := .Values.affinity | default dict | deepCopy }}
{{- if and (hasKey $selector $label) (eq (toJson (get $selector $label)) `""`) }}
  {{- $selector = omit $selector $label }}
  {{- $field := "requiredDuringSchedulingIgnoredDuringExecution" }}
  {{- $nodes := $affinity.nodeAffinity | default dict }}
  {{- $terms := (get $nodes $field | default dict).nodeSelectorTerms | default (list dict) }}
  {{- /* A Node need match only one of the terms, so each gets the label. */}}
  {{- range $terms }}
    {{- $_ := set . "matchExpressions" (append (.matchExpressions | default list) (dict "key" $label "operator" "Exists")) }}
  {{- end }}
  {{- $_ := set $affinity "nodeAffinity" (set $nodes $field (dict "nodeSelectorTerms" $terms)) }}
{{- end }}
{{- dict "nodeSelector" $selector "affinity" $affinity | toJson }}
{{- end }}

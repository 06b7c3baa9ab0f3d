{{/* The values of spec.loadBalancerClass that the controller serves, as a JSON list. "" stands for none. */}}
{{- define "occm.servedClasses" -}}
{{- $given := .Values.admissionPolicy.classes }}
{{- $unused := include "occm.whyCloudConfigIsUnused" . }}
{{- if $given }}
  {{- toJson $given }}
{{- else if $unused }}
  {{- fail (printf "admissionPolicy.enabled is on, but %s, so the chart cannot see which Services the controller serves. Set admissionPolicy.classes: [\"\"] if your cloud.conf has no load-balancer-class." $unused) }}
{{- else }}
  {{- /* cloud.conf takes a key in any case and with underscores, and the last of several values. */}}
  {{- $keys := dict }}
  {{- range $key, $value := get (.Values.cloudConfig | default dict) "loadBalancer" | default dict }}
    {{- with kindIs "slice" $value | ternary $value (list $value) | last | include "occm.text" }}
      {{- $_ := set $keys (lower $key | replace "_" "-") . }}
    {{- end }}
  {{- end }}
  {{- $only := has (get $keys "load-balancer-class-only" | lower) (list "true" "yes" "on" "1") }}
  {{- concat (ternary (list) (list "") $only) (get $keys "load-balancer-class" | list | compact) | toJson }}
{{- end }}
{{- end }}

{{/* The sections under cloudConfig. Upstream's are always written; a named one maps each name to its keys. */}}
{{- define "occm.sections" -}}
upstream: [global, networking, loadBalancer, blockStorage, metadata, route]
own: [node]
named: [loadBalancerClass, loadBalancerPolicy, region]
{{- end }}

{{/* The text of cloud.conf. */}}
{{- define "occm.cloudConf" -}}
{{- if .Values.cloudConfigContents }}
  {{- .Values.cloudConfigContents }}
{{- else }}
  {{- $config := .Values.cloudConfig | default dict }}
  {{- $sections := include "occm.sections" . | fromYaml }}
  {{- range $section := concat $sections.upstream $sections.own }}
    {{- $lines := include "occm.cloudConfLines" (get $config $section) }}
    {{- if or $lines (has $section $sections.upstream) }}
      {{- printf "[%s]\n%s" (title $section) $lines }}
    {{- end }}
  {{- end }}
  {{- range $section := $sections.named }}
    {{- range $name, $keys := get $config $section | default dict }}
      {{- printf "[%s \"%s\"]\n%s" (title $section) (include "occm.cloudConfValue" $name) (include "occm.cloudConfLines" $keys) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* The lines of one section. */}}
{{- define "occm.cloudConfLines" -}}
{{- range $key, $value := . | default dict }}
  {{- range $item := kindIs "slice" $value | ternary $value (list $value) }}
    {{- if not (kindIs "invalid" $item) }}
      {{- printf "%s = \"%s\"\n" $key (include "occm.cloudConfValue" $item) }}
    {{- else if eq (lower $key) "lb-provider" }}
      {{- /* Upstream's chart writes null as an empty value. Only for this key is that not the same as none. */}}
      {{- printf "%s = \"\"\n" $key }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Quotes a value with the four escapes that cloud.conf has. */}}
{{- define "occm.cloudConfValue" -}}
{{ include "occm.text" . | replace "\\" "\\\\" | replace "\"" "\\\"" | replace "\n" "\\n" | replace "\t" "\\t" }}
{{- end }}

{{/* Says why cloudConfig does not reach the controller, or nothing if it does. */}}
{{- define "occm.whyCloudConfigIsUnused" -}}
{{- if not .Values.secret.enabled }}secret.enabled is off
{{- else if not .Values.secret.create }}secret.create is off
{{- else if .Values.cloudConfigContents }}cloudConfigContents is set
{{- end }}
{{- end }}

{{/* The rules of a role that only some keys of cloud.conf need, each after a line break. */}}
{{- define "occm.extraRules" -}}
{{- $conf := include "occm.cloudConf" . }}
{{- $asked := .Values.extraRights | default dict }}
{{- if or $asked.endpointSlices (regexMatch `(?im)^\s*pod[-_]members\s*(=\s*"?(true|yes|on|1)\b|$)` $conf) }}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
{{- end }}
{{- if or $asked.namespaces (regexMatch `(?im)^\s*namespace[-_]selector\s*=\s*"?[^"\s]` $conf) }}
- {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
{{- end }}
{{- end }}

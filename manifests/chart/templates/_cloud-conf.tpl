{{/* The sections under cloudConfig. An optional one is written only if it has a key; a named one maps each name to its keys. */}}
{{- define "occm.sections" -}}
plain: [global, networking, loadBalancer, blockStorage, metadata, route, node]
optional: [blockStorage, node]
named: [loadBalancerClass, loadBalancerPolicy, region]
{{- end }}

{{/* The text of cloud.conf. */}}
{{- define "occm.cloudConf" -}}
{{- if .Values.cloudConfigContents }}
  {{- .Values.cloudConfigContents }}
{{- else }}
  {{- $config := .Values.cloudConfig | default dict }}
  {{- $sections := include "occm.sections" . | fromYaml }}
  {{- range $section := $sections.plain }}
    {{- $lines := include "occm.cloudConfLines" (get $config $section) }}
    {{- if or $lines (not (has $section $sections.optional)) }}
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

{{/* The text of cloud.conf. */}}
{{- define "occm.cloudConf" -}}
{{- if .Values.cloudConfigContents }}
  {{- .Values.cloudConfigContents }}
{{- else }}
  {{- range $section := list "global" "networking" "loadBalancer" "blockStorage" "metadata" "route" }}
    {{- printf "[%s]\n" (title $section) }}
    {{- range $key, $value := get ($.Values.cloudConfig | default dict) $section | default dict }}
      {{- range $item := kindIs "slice" $value | ternary $value (list $value) }}
        {{- if not (kindIs "invalid" $item) }}
          {{- printf "%s = \"%s\"\n" $key (include "occm.cloudConfValue" $item) }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Quotes a value with the four escapes that cloud.conf has. toJson keeps a large number from becoming 3.6e+06. */}}
{{- define "occm.cloudConfValue" -}}
{{- if kindIs "string" . }}
  {{- . | replace "\\" "\\\\" | replace "\"" "\\\"" | replace "\n" "\\n" | replace "\t" "\\t" }}
{{- else }}
  {{- toJson . }}
{{- end }}
{{- end }}

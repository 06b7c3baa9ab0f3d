{{- /* Refuses what cannot work and the schema cannot express. Renders nothing. */}}

{{- /* The only place that states these figures. "Resources" in docs/install.md has the method. A limit of 0 is none. */}}
{{- $least := get (.Values.image | default dict) "tag" | include "occm.text" | hasSuffix "-native" | ternary "64Mi" "80Mi" }}
{{- $limit := get (get (.Values.resources | default dict) "limits" | default dict) "memory" }}
{{- $bytes := include "occm.bytes" $limit | int64 }}
{{- if and (gt $bytes 0) (lt $bytes (include "occm.bytes" $least | int64)) }}
  {{- fail (printf "resources.limits.memory is %s, and the controller would be killed for exceeding it. Set at least %s, or no limit. A large cluster needs more; see \"Resources\" in docs/install.md." (include "occm.text" $limit) $least) }}
{{- end }}

{{- $mode := get (get (.Values.cloudConfig | default dict) "global" | default dict) "mode" | include "occm.text" | lower }}
{{- $unused := include "occm.whyCloudConfigIsUnused" . }}
{{- if not (has $mode (list "" "repair" "report" "paused")) }}
  {{- fail (printf "cloudConfig.global.mode is %q. It must be repair, report or paused." $mode) }}
{{- else if and $unused (has $mode (list "report" "paused")) }}
  {{- fail (printf "cloudConfig.global.mode is %s, but %s, so the controller would not see it and would go on changing the cloud. Remove the value, and write mode = %s under [Global] in your cloud.conf." $mode $unused $mode) }}
{{- end }}

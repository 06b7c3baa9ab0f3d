{{/* The controller's flags, as a JSON list. */}}
{{- define "occm.flags" -}}
{{- $extra := .Values.controllerExtraArgs | default list }}
{{- if kindIs "string" $extra }}
  {{- $extra = tpl $extra . | fromYamlArray }}
  {{- if and $extra (not (hasPrefix "-" (toString (first $extra)))) }}
    {{- fail (printf "controllerExtraArgs must yield a list of flags, one `- --name=value` a line: %v" (first $extra)) }}
  {{- end }}
{{- end }}
{{- concat (list
  "--cloud-provider=openstack"
  "--cloud-config=$(CLOUD_CONFIG)"
  "--cluster-name=$(CLUSTER_NAME)"
  (include "occm.monitored" . | empty | ternary "127.0.0.1" "0.0.0.0" | print "--bind-address=")
  "--use-service-account-credentials=false"
  (print "--controllers=" (.Values.enabledControllers | default list | join "," | trimAll ","))
  (print "--v=" (.Values.logVerbosityLevel | default 0))
) $extra | toStrings | toJson }}
{{- end }}

{{/* The last value given to a flag. Takes the root as "root", and the flag's "name". */}}
{{- define "occm.flagValue" -}}
{{- $line := include "occm.flags" .root | fromJsonArray | join " " }}
{{- regexFindAll (print .name "[= ][^ ]+") $line -1 | last | default "" | trimPrefix .name | trimAll "= " }}
{{- end }}

{{- define "occm.securePort" -}}
{{ include "occm.flagValue" (dict "root" . "name" "--secure-port") | default "10258" }}
{{- end }}

{{/* A probe's request, sent where the flags put the secure port. Takes "root" and "path". */}}
{{- define "occm.httpGet" -}}
{{- $request := dict "scheme" "HTTPS" "port" (include "occm.securePort" .root | int) "path" .path }}
{{- $address := include "occm.flagValue" (dict "root" .root "name" "--bind-address") }}
{{- /* With no host the kubelet asks the Node's address, and an uninitialised Node has none. */}}
{{- if has $address (list "0.0.0.0" "::") }}
  {{- $_ := set $request "host" "127.0.0.1" }}
{{- else if not (contains "$(" $address) }}
  {{- $_ := set $request "host" $address }}
{{- end }}
{{- toJson $request }}
{{- end }}

{{/* "true" if the role is to have a right. Takes "root", the "right" under extraRights, and the "key" of cloud.conf that needs it. */}}
{{- define "occm.needs" -}}
{{- $isOn := printf `(?im)^\s*%s\s*(=\s*"?(true|yes|on|1)\b|[#;]|$)` (replace "-" "[-_]" .key) }}
{{- if or (get (.root.Values.extraRights | default dict) .right) (regexMatch $isOn (include "occm.cloudConf" .root)) }}true{{ end }}
{{- end }}

{{- define "occm.needsSecrets" -}}
{{ include "occm.needs" (dict "root" . "right" "secrets" "key" "tls-secrets") }}
{{- end }}

{{/* The rules of the ClusterRole that only some keys of cloud.conf need, each after a line break. */}}
{{- define "occm.extraRules" -}}
{{- if include "occm.needs" (dict "root" . "right" "endpointSlices" "key" "pod-members") }}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
{{- end }}
{{- if or (.Values.extraRights | default dict).namespaces (regexMatch `(?im)^\s*namespace[-_]selector\s*=\s*"?[^"\s]` (include "occm.cloudConf" .)) }}
- {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
{{- end }}
{{- if include "occm.needs" (dict "root" . "right" "pods" "key" "readiness-gates") }}
- {apiGroups: [""], resources: [pods], verbs: [list, watch]}
- {apiGroups: [""], resources: [pods/status], verbs: [patch]}
{{- end }}
{{- if and (include "occm.needsSecrets" .) (not .Values.tlsSecretNamespaces) }}
- {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
{{- end }}
{{- end }}

{{/* A Role on Secrets and its binding in each of tlsSecretNamespaces. Takes "root", their "metadata", the "account" and the "verbs". */}}
{{- define "occm.secretRoles" -}}
{{- if include "occm.needsSecrets" .root }}
{{- range .root.Values.tlsSecretNamespaces | default list | uniq }}
{{- $metadata := merge (dict "namespace" . "name" (print $.metadata.name "-tls-secrets")) $.metadata }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{ toJson $metadata }}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: {{ toJson $.verbs }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{ toJson $metadata }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ quote $metadata.name }}}
subjects: [{{ toJson $.account }}]
{{- end }}
{{- end }}
{{- end }}

{{- /* Runs `plan` with these values, beside whatever is installed. So it has its own account and Secret. */}}
{{- if (.Values.planJob | default dict).enabled }}
{{- $name := printf "%s-plan" (include "occm.name" . | trunc 58 | trimSuffix "-") }}
{{- $hook := dict "helm.sh/hook" "pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded,hook-failed" }}
{{- $clusterWide := include "occm.metadata" (dict "root" . "name" $name) | fromYaml }}
{{- $_ := set $clusterWide "annotations" (merge $hook ($clusterWide.annotations | default dict)) }}
{{- $namespaced := merge (dict "namespace" .Release.Namespace) (deepCopy $clusterWide) }}
{{- /* The Job runs after the others exist, and stays for its log. */}}
{{- $job := mergeOverwrite (deepCopy $namespaced) (dict "annotations" (dict "helm.sh/hook-weight" "1" "helm.sh/hook-delete-policy" "before-hook-creation")) }}

{{- /* The controller's pod, so that it has the same image, flags, files and network. */}}
{{- $pod := (include (print .Template.BasePath "/daemonset.yaml") . | fromYaml).spec.template }}
{{- $_ := set $pod.metadata.labels "component" "plan" }}
{{- $container := omit (first $pod.spec.containers) "ports" "livenessProbe" "readinessProbe" "startupProbe" }}
{{- $_ := set $container "args" (concat (list (first $container.args) "plan") (rest $container.args)) }}
{{- $_ := set $pod "spec" (merge (dict "containers" (list $container) "serviceAccountName" $name "restartPolicy" "Never") (omit $pod.spec "priorityClassName")) }}
{{- if and .Values.secret.enabled .Values.secret.create }}
{{- range $pod.spec.volumes }}
  {{- if eq .name "cloud-config-volume" }}{{ $_ := set .secret "secretName" $name }}{{ end }}
{{- end }}
apiVersion: v1
kind: Secret
metadata: {{ toJson $namespaced }}
type: Opaque
data:
  cloud.conf: {{ include "occm.cloudConf" . | b64enc | quote }}
---
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata: {{ toJson $namespaced }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{ toJson $clusterWide }}
# It may list what the controller may, and do nothing else.
rules:
  {{- range include (print .Template.BasePath "/rbac.yaml") . | splitList "\n---\n" }}
  {{- $object := fromYaml . }}
  {{- range eq ($object.kind | default "") "ClusterRole" | ternary $object.rules list }}
  {{- if has "list" .verbs }}
  - {{ set . "verbs" (list "list") | toJson }}
  {{- end }}
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{ toJson $clusterWide }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $name }}}
{{- $account := dict "kind" "ServiceAccount" "name" $name "namespace" .Release.Namespace }}
subjects: [{{ toJson $account }}]
{{- include "occm.secretRoles" (dict "root" . "metadata" $clusterWide "account" $account "verbs" (list "list")) }}
---
apiVersion: batch/v1
kind: Job
metadata: {{ toJson $job }}
spec:
  # Findings fail the Job, and another run would find the same.
  backoffLimit: 0
  template: {{- toYaml $pod | nindent 4 }}
{{- end }}

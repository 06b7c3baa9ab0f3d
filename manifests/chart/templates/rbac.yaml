{{- $account := dict "kind" "ServiceAccount" "name" .Values.serviceAccountName "namespace" .Release.Namespace }}
{{- $clusterWide := include "occm.metadata" (dict "root" . "name" .Values.clusterRoleName) }}
{{- $inKubeSystem := include "occm.metadata" (dict "root" . "namespace" "kube-system") }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "occm.metadata" (dict "root" . "name" $account.name "namespace" $account.namespace) | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{- $clusterWide | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, patch, update, delete]}
  - {apiGroups: [""], resources: [services], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [nodes/status, services/status], verbs: [patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
  {{- include "occm.extraRules" . | indent 2 }}
  # In any namespace, since controllerExtraArgs can move the Lease.
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{- $clusterWide | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote .Values.clusterRoleName }}}
subjects: [{{ toJson $account }}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- $inKubeSystem | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [extension-apiserver-authentication], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, create]}
  - apiGroups: [""]
    resources: [serviceaccounts/token]
    resourceNames: [cloud-controller-manager, node-controller, route-controller, service-controller]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- $inKubeSystem | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "occm.name" . | quote }}}
subjects: [{{ toJson $account }}]
{{- include "occm.secretRoles" (dict "root" . "metadata" (include "occm.metadata" (dict "root" .) | fromYaml) "account" $account "verbs" (list "list" "watch")) }}

# An account with the rights that upstream's installers grant, and no others.
apiVersion: v1
kind: ServiceAccount
metadata: {name: upstream-rights, namespace: kube-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: upstream-rights}
rules:
  - {apiGroups: [""], resources: [nodes, persistentvolumes], verbs: ["*"]}
  - {apiGroups: [""], resources: [services], verbs: [list, watch, patch, update]}
  - {apiGroups: [""], resources: [nodes/status, services/status], verbs: [patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
  - {apiGroups: [""], resources: [configmaps, secrets, endpoints], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [create, update]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, create]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: upstream-rights}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: upstream-rights}
subjects:
  - {kind: ServiceAccount, name: upstream-rights, namespace: kube-system}

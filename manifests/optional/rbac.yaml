# The rights that only some keys of cloud.conf need. Keep the rules for the keys that you set.
# readiness-gates and tls-secrets have files of their own.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: openstack-cloud-controller-manager-optional
rules:
  # pod-members
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
  # A policy's namespace-selector
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: openstack-cloud-controller-manager-optional
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: openstack-cloud-controller-manager-optional}
subjects:
  - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}

# The rights that readiness-gates = true needs. pod-members needs rbac.yaml as well.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: openstack-cloud-controller-manager-readiness-gates
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods/status], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: openstack-cloud-controller-manager-readiness-gates
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: openstack-cloud-controller-manager-readiness-gates}
subjects:
  - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}

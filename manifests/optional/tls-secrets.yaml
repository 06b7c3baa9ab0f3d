# The right that tls-secrets = true needs. It lets the account read every Secret of the cluster.
# To limit it to some namespaces, apply tls-secrets-namespace.yaml instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: openstack-cloud-controller-manager-tls-secrets
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: openstack-cloud-controller-manager-tls-secrets
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: openstack-cloud-controller-manager-tls-secrets}
subjects:
  - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}

# The right that tls-secrets = true needs, in one namespace. Apply it in each whose Services name Secrets:
#   kubectl apply -n NAMESPACE -f tls-secrets-namespace.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: openstack-cloud-controller-manager-tls-secrets
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: openstack-cloud-controller-manager-tls-secrets
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: openstack-cloud-controller-manager-tls-secrets}
subjects:
  - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}

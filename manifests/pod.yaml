# A single Pod to use instead of the DaemonSet. Its spec is the same; daemonset.yaml explains it.
apiVersion: v1
kind: Pod
metadata:
  name: openstack-cloud-controller-manager
  namespace: kube-system
  labels:
    component: cloud-controller-manager
    tier: control-plane
spec:
  serviceAccountName: cloud-controller-manager
  priorityClassName: system-node-critical
  hostNetwork: true
  dnsPolicy: Default
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: node-role.kubernetes.io/control-plane, operator: Exists}
  tolerations:
    - {key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists}
    - {key: node.kubernetes.io/not-ready, operator: Exists}
    - {key: node-role.kubernetes.io/control-plane, operator: Exists}
    - {key: node-role.kubernetes.io/master, operator: Exists}
    - {key: CriticalAddonsOnly, operator: Exists}
  securityContext:
    runAsNonRoot: true
    runAsUser: 1001
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: openstack-cloud-controller-manager
      image: localhost/openstack-cloud-controller-manager:0.1.0
      args:
        - /bin/openstack-cloud-controller-manager
        - --cloud-provider=openstack
        - --cloud-config=$(CLOUD_CONFIG)
        - --cluster-name=$(CLUSTER_NAME)
        - --bind-address=127.0.0.1
        - --use-service-account-credentials=false
        - --v=1
      env:
        - {name: CLOUD_CONFIG, value: /etc/config/cloud.conf}
        - {name: CLUSTER_NAME, value: kubernetes}
      startupProbe:
        httpGet: {scheme: HTTPS, host: 127.0.0.1, port: 10258, path: /healthz}
        periodSeconds: 2
        timeoutSeconds: 5
        failureThreshold: 60
      livenessProbe:
        httpGet: {scheme: HTTPS, host: 127.0.0.1, port: 10258, path: /healthz}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {scheme: HTTPS, host: 127.0.0.1, port: 10258, path: "/healthz?ready"}
        periodSeconds: 5
        timeoutSeconds: 5
      resources:
        requests: {cpu: 100m, memory: 192Mi}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: cloud-config-volume, mountPath: /etc/config, readOnly: true}
        - {name: ca-certs, mountPath: /etc/ssl/certs, readOnly: true}
        - {name: k8s-certs, mountPath: /etc/kubernetes/pki, readOnly: true}
  volumes:
    - name: cloud-config-volume
      secret: {secretName: cloud-config}
    - name: ca-certs
      hostPath: {path: /etc/ssl/certs, type: DirectoryOrCreate}
    - name: k8s-certs
      hostPath: {path: /etc/kubernetes/pki, type: DirectoryOrCreate}

# A values file written for upstream's chart works here, apart from `image`.
# "" and null turn a value off.

image:
  repository: localhost/openstack-cloud-controller-manager
  # Empty means the chart's appVersion.
  tag: ""
imagePullSecrets: []

cluster:
  # Part of every load balancer's name. Do not change it on a running cluster.
  name: kubernetes

# cloud.conf, by section. Each takes any key of docs/reference/cloud-conf.md, and a list gives one line
# for each item. A named section maps names to keys: loadBalancerClass: {public: {floating-network-id: ID}}.
# The keys below are those that upstream's controller lacks. One that is left empty is not written.
# Generated from here to the blank line: run ChartKeysTest with -Ddocs.update=true.
cloudConfig:
  global:
    mode:  # one of repair, report, paused; default repair
    max-concurrent-requests:  # a whole number from 1; default 16
    compute-endpoint-override:  # text
    network-endpoint-override:  # text
    load-balancer-endpoint-override:  # text
    key-manager-endpoint-override:  # text
  metadata:
    config-drive-path:  # text
  networking:
  node:
    delete-when-gone:  # true or false; default true
    out-of-service-after:  # a duration such as 30s or 2m; default 0s
    max-out-of-service:  # a whole number from 1; default 3
    follow-labels:  # true or false; default false
  route:
  loadBalancer:
    load-balancer-class:  # a name such as example.com/octavia
    load-balancer-class-only:  # true or false; default false
    create-monitor-for-local:  # true or false; default true
    drift-check-interval:  # a duration such as 30s or 2m; default 2m
    max-concurrent-creates:  # a whole number from 1; default 20
    allow-unenforced-source-ranges:  # true or false; default false
    source-range-providers:  # IDs or names, separated by commas
    namespace-isolation:  # true or false; default true
    pod-members:  # true or false; default false
    pod-ranges:  # CIDRs such as 10.0.0.0/8, separated by commas
    drain-members:  # true or false; default true
    readiness-gates:  # true or false; default false
    tag-inherited-resources:  # true or false; default false
    tls-secrets:  # true or false; default false
    provider-features:  # items such as ovn:port-id or ovn:SOURCE_IP, separated by commas
    load-balancer-source-ranges:  # CIDRs such as 10.0.0.0/8, separated by commas
    proxy-protocol:  # true, v1, v2 or false; default off
    x-forwarded-for:  # true or false; default false
    x-forwarded-port:  # true or false; default false
    x-forwarded-proto:  # true or false; default false
    sni-container-refs:  # at most 100 Barbican references, separated by commas
    tls-versions:  # any of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3, separated by commas
    tls-ciphers:  # OpenSSL's names, separated by colons, in at most 2,048 characters
    alpn-protocols:  # any of h2, http/1.1, http/1.0, separated by commas
    backend-tls:  # true or false; default false
    backend-ca-ref:  # a Barbican reference
    connection-limit:  # a whole number from -1; default -1
    timeout-client-data:  # a whole number from 0; default 50000
    timeout-member-data:  # a whole number from 0; default 50000
    timeout-member-connect:  # a whole number from 0; default 5000
    timeout-tcp-inspect:  # a whole number from 0; default 0
    health-monitor-type:  # HTTP, HTTPS, TCP, TLS-HELLO, PING, UDP-CONNECT or SCTP
    health-monitor-port:  # a port's number or name
    health-monitor-url-path:  # a URL's path such as /healthz, without &, of at most 2,048 characters; default /
    health-monitor-expected-codes:  # HTTP status codes such as 200, 200,204 or 200-299; default 200
    listener-tags:  # at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_
    pool-tags:  # at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_
  loadBalancerClass:
    # NAME: {load-balancer-source-ranges: ...}  # CIDRs such as 10.0.0.0/8, separated by commas
    # NAME: {lb-method: ...}  # text; default ROUND_ROBIN
    # NAME: {proxy-protocol: ...}  # true, v1, v2 or false; default off
    # NAME: {x-forwarded-for: ...}  # true or false; default false
    # NAME: {x-forwarded-port: ...}  # true or false; default false
    # NAME: {x-forwarded-proto: ...}  # true or false; default false
    # NAME: {default-tls-container-ref: ...}  # text
    # NAME: {sni-container-refs: ...}  # at most 100 Barbican references, separated by commas
    # NAME: {tls-versions: ...}  # any of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3, separated by commas
    # NAME: {tls-ciphers: ...}  # OpenSSL's names, separated by colons, in at most 2,048 characters
    # NAME: {alpn-protocols: ...}  # any of h2, http/1.1, http/1.0, separated by commas
    # NAME: {backend-tls: ...}  # true or false; default false
    # NAME: {backend-ca-ref: ...}  # a Barbican reference
    # NAME: {connection-limit: ...}  # a whole number from -1; default -1
    # NAME: {timeout-client-data: ...}  # a whole number from 0; default 50000
    # NAME: {timeout-member-data: ...}  # a whole number from 0; default 50000
    # NAME: {timeout-member-connect: ...}  # a whole number from 0; default 5000
    # NAME: {timeout-tcp-inspect: ...}  # a whole number from 0; default 0
    # NAME: {create-monitor: ...}  # true or false; default false
    # NAME: {health-monitor-type: ...}  # HTTP, HTTPS, TCP, TLS-HELLO, PING, UDP-CONNECT or SCTP
    # NAME: {health-monitor-port: ...}  # a port's number or name
    # NAME: {health-monitor-url-path: ...}  # a URL's path such as /healthz, without &, of at most 2,048 characters; default /
    # NAME: {health-monitor-expected-codes: ...}  # HTTP status codes such as 200, 200,204 or 200-299; default 200
    # NAME: {monitor-delay: ...}  # a duration such as 30s or 2m; default 5s
    # NAME: {monitor-timeout: ...}  # a duration such as 30s or 2m; default 3s
    # NAME: {monitor-max-retries: ...}  # a whole number from 0; default 1
    # NAME: {monitor-max-retries-down: ...}  # a whole number from 0; default 3
    # NAME: {node-selector: ...}  # a label selector such as pool=web,zone notin (a,b)
    # NAME: {listener-tags: ...}  # at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_
    # NAME: {pool-tags: ...}  # at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_
  loadBalancerPolicy:
    # NAME: {namespace-selector: ...}  # a label selector such as team=web,tier notin (system)
    # NAME: {subnet-ids: ...}  # IDs or names, separated by commas
    # NAME: {floating-network-ids: ...}  # IDs or names, separated by commas
    # NAME: {flavor-ids: ...}  # IDs or names, separated by commas
    # NAME: {providers: ...}  # IDs or names, separated by commas
    # NAME: {certificate-refs: ...}  # at most 100 Barbican references, separated by commas
    # NAME: {source-ranges: ...}  # CIDRs such as 10.0.0.0/8, separated by commas
    # NAME: {require: ...}  # one of nothing, internal, source-ranges, internal-or-source-ranges; default nothing
  region:

# The whole text of cloud.conf. If set, cloudConfig is not used.
cloudConfigContents: ""

secret:
  # false: mount no Secret. Something else must then provide /etc/config/cloud.conf.
  enabled: true
  # false: the Secret exists already, with a key cloud.conf.
  create: true
  name: cloud-config

# The role gets these rights when the chart's cloud.conf needs them. Set them if cloud.conf comes from elsewhere.
extraRights:
  endpointSlices: false  # for pod-members
  namespaces: false  # for a policy's namespace-selector
  pods: false  # for readiness-gates
  secrets: false  # for tls-secrets
# Limits the right on Secrets to these namespaces, which must exist. Empty means all.
tlsSecretNamespaces: []

enabledControllers: [cloud-node, cloud-node-lifecycle, route, service]
logVerbosityLevel: 2
# controllerExtraArgs adds flags. It is a list, or a template that yields one:
#   controllerExtraArgs: [--cluster-cidr=10.244.0.0/16]
extraEnv: []

serviceMonitor:
  # Opens the secure port on all addresses, and adds a Service and a ServiceMonitor for it.
  enabled: false
  additionalLabels: {}

prometheusRule:
  # Adds the alerts of docs/metrics.md as a PrometheusRule. Prometheus must also scrape the controller.
  enabled: false
  additionalLabels: {}

admissionPolicy:
  # Refuses a malformed annotation at kubectl apply, and warns of an unknown one. Needs Kubernetes 1.30.
  enabled: false
  # The loadBalancerClass of each Service to check, with "" for none. Empty means those that cloudConfig serves.
  classes: []

planJob:
  # Runs `plan` with these values before an upgrade, which then goes ahead only if nothing would change.
  enabled: false

# {} means /healthz and /healthz?ready on the secure port. A value replaces the whole probe.
livenessProbe: {}
readinessProbe: {}
# {} means requests of 100m and 192Mi, and no limits. A value replaces all of that.
# A memory limit that is too low to live in is refused.
resources: {}

# For this label, "" matches any value.
nodeSelector:
  node-role.kubernetes.io/control-plane: ""
# A Node must meet both this and nodeSelector.
affinity: {}
# The DaemonSet's. Pods on one Node share the secure port, so maxSurge must stay 0.
updateStrategy: {}
tolerations:
  - {key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists}
  - {key: node.kubernetes.io/not-ready, operator: Exists}
  - {key: node-role.kubernetes.io/control-plane, operator: Exists}
priorityClassName: system-node-critical
dnsPolicy: Default
hostAliases: []

podSecurityContext:
  runAsUser: 1001
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

extraInitContainers: []
# The default mounts the host's /etc/kubernetes/pki, for a ca-file, cert-file or key-file kept there.
extraVolumes:
  - name: k8s-certs
    hostPath: {path: /etc/kubernetes/pki}
extraVolumeMounts:
  - {name: k8s-certs, mountPath: /etc/kubernetes/pki, readOnly: true}

nameOverride: ""
clusterRoleName: system:cloud-controller-manager
serviceAccountName: cloud-controller-manager
commonLabels: {}
commonAnnotations: {}
podLabels: {}
podAnnotations: {}

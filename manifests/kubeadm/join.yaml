# For each further machine: kubeadm join --config join.yaml
apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  # Replace these three with what `kubeadm token create --print-join-command` prints.
  bootstrapToken:
    apiServerEndpoint: 192.0.2.10:6443
    token: abcdef.0123456789abcdef
    caCertHashes: ["sha256:0000000000000000000000000000000000000000000000000000000000000000"]
nodeRegistration:
  criSocket: unix:///var/run/containerd/containerd.sock
  kubeletExtraArgs:
    - {name: cloud-provider, value: external}

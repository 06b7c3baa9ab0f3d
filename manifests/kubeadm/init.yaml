# For the first control-plane machine: kubeadm init --config init.yaml
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
nodeRegistration:
  criSocket: unix:///var/run/containerd/containerd.sock
  # The Node's name, by default the host name, must be its Nova server's name.
  kubeletExtraArgs:
    - {name: cloud-provider, value: external}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.3
networking:
  podSubnet: 10.244.0.0/16
controllerManager:
  extraArgs:
    - {name: cloud-provider, value: external}

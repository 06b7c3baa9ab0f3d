apiVersion: v2
# Upstream's name: it is part of the DaemonSet's selector, which an upgrade cannot change.
name: openstack-cloud-controller-manager
description: Joins a Kubernetes cluster to OpenStack, for Nodes, pod routes and load balancers.
type: application
version: 0.1.0
appVersion: 0.1.0

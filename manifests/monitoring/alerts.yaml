# A Prometheus rule file. For the Prometheus Operator, make it the spec of a PrometheusRule.
groups:
  - name: openstack-cloud-controller-manager
    rules:
      - alert: OccmNoLeader
        expr: absent(running_managed_controllers{manager="cloud-controller-manager"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No copy runs the controllers, so Nodes and Services wait. Read the pods' logs.

      - alert: OccmServicesFailing
        expr: max by (job, state) (occm_services{state=~"failed|degraded"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} Services are {{ $labels.state }}. Their events give the cause and the fix."

      - alert: OccmServicesNeedOperator
        # The reasons that lie in the cloud, the Nodes or cloud.conf, and not in the Service.
        expr: |
          max by (job, reason) (occm_services_by_reason{
            reason=~"QuotaExceeded|WrongProject|UnAvailableLoadBalancer|LoadBalancer(InError|Stuck|Missing|ClassNotServed)"
          }) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} Services have the reason {{ $labels.reason }}. Run plan to see them, with the fix."

      - alert: OccmPaused
        expr: max by (job) (occm_mode{mode="paused"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The controller has been paused for an hour, so no load balancer follows its Service or the Nodes.

      - alert: OccmServicesNotSettling
        expr: max by (job, state) (occm_services{state=~"provisioning|deleting"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Services have been {{ $labels.state }} for 30 minutes. Look for load balancers stuck in PENDING.

      - alert: OccmLoadBalancerUnhealthy
        expr: max by (job, namespace, service, status) (occm_load_balancer_operating_status{status=~"DEGRADED|ERROR"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Octavia reports {{ $labels.namespace }}/{{ $labels.service }} as {{ $labels.status }}. Check its members.

      - alert: OccmOpenStackRequestsFailing
        expr: |
          sum by (job, region) (rate(openstack_api_request_errors_total[10m]))
            / sum by (job, region) (rate(openstack_api_requests_total[10m])) > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the requests to OpenStack fail. Check the cloud and the credentials.

      - alert: OccmDriftRecurring
        # Counts the ten-minute periods with a repair, so that one large repair does not fire it.
        expr: count_over_time((sum by (job, resource) (increase(occm_drift_repairs_total[10m])) > 0)[1h:10m]) >= 4
        labels: {severity: warning}
        annotations:
          summary: Something else keeps changing a {{ $labels.resource }} that the controller then repairs.

# A Prometheus rule file, which the chart installs with prometheusRule.enabled. Only a critical alert should page.
# The source is manifests/monitoring/alerts.yaml. ChartAlertsTest copies it into the chart with -Ddocs.update=true.
groups:
  - name: openstack-cloud-controller-manager
    rules:
      - alert: OccmNoLeader
        expr: absent(running_managed_controllers{manager="cloud-controller-manager"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No copy runs the controllers, so Nodes and Services wait. Read the pods' logs.

      - record: occm:service_port_serving
        # Without the labels of the replica, so that a series outlives a restart or a change of leader.
        expr: max by (job, namespace, service, uid, port) (occm_service_port_serving)

      - record: occm:service_port_has_served
        # The ports that have once served for five minutes, since a new monitor first takes every member
        # for healthy. The series renews itself, and bridges six hours without a controller.
        expr: |
          (
            (min_over_time(occm:service_port_serving[5m]) == 1 and occm:service_port_serving offset 5m == 1)
              or max_over_time(occm:service_port_has_served[6h])
          ) and occm:service_port_serving

      - alert: OccmServiceDown
        # A rebuild that has to delete first gets twenty minutes.
        expr: |
          count by (job, namespace, service) (
            (occm:service_port_serving == 0 and occm:service_port_has_served)
              unless (
                max_over_time(occm:service_port_serving[20m]) == 1
                  and on (job, namespace, service) occm_service_condition{reason="Provisioning"}
              )
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} was serving, and is down on {{ $value }} of its ports. Run explain on it."

      - alert: OccmServiceNeverServed
        expr: count by (job, namespace, service) (occm:service_port_serving == 0 unless occm:service_port_has_served)
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} has never served on {{ $value }} of its ports. Its condition gives the cause and the fix."

      - alert: OccmServicesFailing
        # A Service that serves on no port has one of the two alerts above instead.
        expr: |
          max by (job, namespace, service, reason) (occm_service_condition{status!="True", reason!~"Provisioning|Deleting|Paused"})
            unless on (job, namespace, service) max by (job, namespace, service) (occm:service_port_serving) == 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} has the reason {{ $labels.reason }}. Its condition gives the cause and the fix."

      - alert: OccmServicesNeedOperator
        # The reasons that lie in the cloud, the Nodes or cloud.conf, and not in the Service.
        expr: |
          max by (job, namespace, service, reason) (
            occm_service_condition{reason=~"QuotaExceeded|WrongProject|OpenStackError|UnAvailableLoadBalancer"}
              or occm_service_condition{reason=~"NodePortBlocked|NoRouteToPods|SubnetsNotRouted"}
              or occm_service_condition{reason=~"LoadBalancer(InError|ChildInError|Stuck|Unsettled|Missing|ClassNotServed)"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} has the reason {{ $labels.reason }}. Run explain on it for the fix."

      - alert: OccmPaused
        expr: max by (job) (occm_mode{mode="paused"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The controller has been paused for an hour, so no load balancer follows its Service or the Nodes.

      - alert: OccmServicesNotSettling
        expr: max by (job, namespace, service, reason) (occm_service_condition{reason=~"Provisioning|Deleting"})
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} has been {{ $labels.reason }} for 30 minutes. Look for a load balancer stuck in PENDING."

      - alert: OccmLoadBalancerUnhealthy
        # Not Octavia's status, which is always DEGRADED where a Node has no pod of a Local Service.
        expr: |
          max by (job, namespace, service) (occm_service_condition{status="True", reason="Degraded"})
            unless on (job, namespace, service) occm:service_port_serving == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.service }} serves, but some members fail their health checks. Run explain on it."

      - alert: OccmCertificateExpiring
        expr: min by (job, namespace, service, secret) (occm_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The certificate of {{ $labels.namespace }}/{{ $labels.service }} from the Secret {{ $labels.secret }} has expired, or will within a week. Renew it."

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

# For `promtool test rules`. Each case also holds a healthy series, which must not fire.
rule_files: [../../../../manifests/monitoring/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'running_managed_controllers{manager="cloud-controller-manager"}', values: 1+0x10 stale}
      - {series: 'running_managed_controllers{manager="kube-controller-manager"}', values: 1+0x20}
    alert_rule_test:
      - {eval_time: 10m, alertname: OccmNoLeader, exp_alerts: []}
      - eval_time: 20m
        alertname: OccmNoLeader
        exp_alerts:
          - exp_labels: {severity: critical, manager: cloud-controller-manager}
            exp_annotations:
              summary: No copy runs the controllers, so Nodes and Services wait. Read the pods' logs.

  - interval: 1m
    input_series:
      - {series: 'occm_services{state="ready"}', values: 9+0x40}
      - {series: 'occm_services{state="degraded"}', values: 0+0x40}
      - {series: 'occm_services{state="failed"}', values: 2+0x40}
      - {series: 'occm_services{state="provisioning"}', values: 1+0x40}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmServicesFailing
        exp_alerts:
          - exp_labels: {severity: warning, state: failed}
            exp_annotations:
              summary: 2 Services are failed. Their events give the cause and the fix.
      - {eval_time: 20m, alertname: OccmServicesNotSettling, exp_alerts: []}
      - eval_time: 35m
        alertname: OccmServicesNotSettling
        exp_alerts:
          - exp_labels: {severity: warning, state: provisioning}
            exp_annotations:
              summary: Services have been provisioning for 30 minutes. Look for load balancers stuck in PENDING.

  - interval: 1m
    input_series:
      - {series: 'occm_load_balancer_operating_status{namespace="a",service="web",status="ERROR"}', values: 1+0x20}
      - {series: 'occm_load_balancer_operating_status{namespace="a",service="api",status="ONLINE"}', values: 1+0x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmLoadBalancerUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, service: web, status: ERROR}
            exp_annotations:
              summary: Octavia reports a/web as ERROR. Check its members.

  - interval: 1m
    input_series:
      - {series: 'openstack_api_requests_total{job="sick"}', values: 0+10x20}
      - {series: 'openstack_api_request_errors_total{job="sick"}', values: 0+5x20}
      - {series: 'openstack_api_requests_total{job="well"}', values: 0+10x20}
      - {series: 'openstack_api_request_errors_total{job="well"}', values: 0+1x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmOpenStackRequestsFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: sick}
            exp_annotations:
              summary: Over a quarter of the requests to OpenStack fail. Check the cloud and the credentials.

  - interval: 1m
    input_series:
      - {series: 'occm_drift_repairs_total{resource="listener"}', values: 0+1x60}
      - {series: 'occm_drift_repairs_total{resource="member"}', values: 0+0x25 500+0x35}
    alert_rule_test:
      - eval_time: 60m
        alertname: OccmDriftRecurring
        exp_alerts:
          - exp_labels: {severity: warning, resource: listener}
            exp_annotations:
              summary: Something else keeps changing a listener that the controller then repairs.

  - interval: 1m
    input_series:
      - {series: 'occm_services_by_reason{reason="Ready"}', values: 9+0x20}
      - {series: 'occm_services_by_reason{reason="InvalidSetting"}', values: 1+0x20}
      - {series: 'occm_services_by_reason{reason="WrongProject"}', values: 0+0x20}
      - {series: 'occm_services_by_reason{reason="QuotaExceeded"}', values: 3+0x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmServicesNeedOperator
        exp_alerts:
          - exp_labels: {severity: warning, reason: QuotaExceeded}
            exp_annotations:
              summary: 3 Services have the reason QuotaExceeded. Run plan to see them, with the fix.

  - interval: 1m
    input_series:
      - {series: 'occm_mode{job="paused",mode="paused"}', values: 1+0x70}
      - {series: 'occm_mode{job="reporting",mode="paused"}', values: 0+0x70}
      - {series: 'occm_mode{job="reporting",mode="report"}', values: 1+0x70}
    alert_rule_test:
      - {eval_time: 50m, alertname: OccmPaused, exp_alerts: []}
      - eval_time: 70m
        alertname: OccmPaused
        exp_alerts:
          - exp_labels: {severity: warning, job: paused}
            exp_annotations:
              summary: The controller has been paused for an hour, so no load balancer follows its Service or the Nodes.

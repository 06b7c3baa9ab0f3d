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

  - name: A port that served and stopped pages, for as long as it is down
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80"}', values: 1+0x10 0+0x500}
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 443"}', values: 1+0x510}
      - {series: 'occm_service_port_serving{namespace="a",service="blip",uid="1",port="TCP 80"}', values: 1+0x10 0+0x3 1+0x500}
    alert_rule_test:
      - {eval_time: 14m, alertname: OccmServiceDown, exp_alerts: []}
      - eval_time: 17m
        alertname: OccmServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, service: web}
            exp_annotations:
              summary: a/web was serving, and is down on 1 of its ports. Run explain on it.
      - eval_time: 8h
        alertname: OccmServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, service: web}
            exp_annotations:
              summary: a/web was serving, and is down on 1 of its ports. Run explain on it.
      - {eval_time: 8h, alertname: OccmServiceNeverServed, exp_alerts: []}

  - name: It pages too if it went down while no controller ran
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80",instance="old"}', values: 1+0x10 stale}
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80",instance="new"}', values: _x60 0+0x40}
      - {series: 'occm_service_port_serving{namespace="a",service="typo",uid="1",port="TCP 80",instance="old"}', values: 0+0x10 stale}
      - {series: 'occm_service_port_serving{namespace="a",service="typo",uid="1",port="TCP 80",instance="new"}', values: _x60 0+0x40}
    alert_rule_test:
      - eval_time: 95m
        alertname: OccmServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, service: web}
            exp_annotations:
              summary: a/web was serving, and is down on 1 of its ports. Run explain on it.
      - eval_time: 95m
        alertname: OccmServiceNeverServed
        exp_alerts:
          - exp_labels: {severity: info, namespace: a, service: typo}
            exp_annotations:
              summary: a/typo has never served on 1 of its ports. Its condition gives the cause and the fix.

  - name: A mistake in a new Service, a new port or a new namesake pages nobody
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="new",uid="1",port="TCP 80"}', values: 0+0x60}
      - {series: 'occm_service_condition{namespace="a",service="new",status="False",reason="InvalidSetting"}', values: 1+0x60}
      - {series: 'occm_service_port_serving{namespace="a",service="probed",uid="1",port="TCP 80"}', values: 0 1 1 0+0x60}
      - {series: 'occm_service_port_serving{namespace="a",service="port",uid="1",port="TCP 80"}', values: 1+0x60}
      - {series: 'occm_service_port_serving{namespace="a",service="port",uid="1",port="TCP 443"}', values: _x15 0+0x45}
      - {series: 'occm_service_port_serving{namespace="a",service="again",uid="1",port="TCP 80"}', values: 1+0x10 stale}
      - {series: 'occm_service_port_serving{namespace="a",service="again",uid="2",port="TCP 80"}', values: _x12 0+0x50}
    alert_rule_test:
      - {eval_time: 50m, alertname: OccmServiceDown, exp_alerts: []}
      - {eval_time: 50m, alertname: OccmServicesFailing, exp_alerts: []}
      - eval_time: 50m
        alertname: OccmServiceNeverServed
        exp_alerts:
          - exp_labels: {severity: info, namespace: a, service: new}
            exp_annotations:
              summary: a/new has never served on 1 of its ports. Its condition gives the cause and the fix.
          - exp_labels: {severity: info, namespace: a, service: probed}
            exp_annotations:
              summary: a/probed has never served on 1 of its ports. Its condition gives the cause and the fix.
          - exp_labels: {severity: info, namespace: a, service: port}
            exp_annotations:
              summary: a/port has never served on 1 of its ports. Its condition gives the cause and the fix.
          - exp_labels: {severity: info, namespace: a, service: again}
            exp_annotations:
              summary: a/again has never served on 1 of its ports. Its condition gives the cause and the fix.

  - name: A Service that serves with an invalid annotation is not down
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80"}', values: 1+0x30}
      - {series: 'occm_service_condition{namespace="a",service="web",status="False",reason="InvalidSetting"}', values: 1+0x30}
      - {series: 'occm_service_port_serving{namespace="a",service="api",uid="1",port="TCP 80"}', values: 1+0x30}
      - {series: 'occm_service_condition{namespace="a",service="api",status="True",reason="Ready"}', values: 1+0x30}
    alert_rule_test:
      - {eval_time: 25m, alertname: OccmServiceDown, exp_alerts: []}
      - {eval_time: 25m, alertname: OccmServicesNeedOperator, exp_alerts: []}
      - eval_time: 25m
        alertname: OccmServicesFailing
        exp_alerts:
          - exp_labels: {severity: info, namespace: a, service: web, reason: InvalidSetting}
            exp_annotations:
              summary: a/web has the reason InvalidSetting. Its condition gives the cause and the fix.

  - name: A rebuild is not down, unless it serves nothing for too long
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="beside",uid="1",port="TCP 80"}', values: 1+0x60}
      - {series: 'occm_service_condition{namespace="a",service="beside",status="False",reason="Provisioning"}', values: _x11 1+0x20 stale}
      - {series: 'occm_service_port_serving{namespace="a",service="quick",uid="1",port="TCP 80"}', values: 1+0x10 0+0x12 1+0x40}
      - {series: 'occm_service_condition{namespace="a",service="quick",status="False",reason="Provisioning"}', values: _x11 1+0x12 stale}
      - {series: 'occm_service_port_serving{namespace="a",service="stuck",uid="1",port="TCP 80"}', values: 1+0x10 0+0x50}
      - {series: 'occm_service_condition{namespace="a",service="stuck",status="False",reason="Provisioning"}', values: _x11 1+0x50}
    alert_rule_test:
      - {eval_time: 22m, alertname: OccmServiceDown, exp_alerts: []}
      - {eval_time: 22m, alertname: OccmServicesNotSettling, exp_alerts: []}
      - eval_time: 45m
        alertname: OccmServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, service: stuck}
            exp_annotations:
              summary: a/stuck was serving, and is down on 1 of its ports. Run explain on it.
      - eval_time: 45m
        alertname: OccmServicesNotSettling
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, service: stuck, reason: Provisioning}
            exp_annotations:
              summary: a/stuck has been Provisioning for 30 minutes. Look for a load balancer stuck in PENDING.

  - name: A Service that is deleted while it is down stops paging
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80"}', values: 1+0x10 0+0x10 stale}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, namespace: a, service: web}
            exp_annotations:
              summary: a/web was serving, and is down on 1 of its ports. Run explain on it.
      - {eval_time: 23m, alertname: OccmServiceDown, exp_alerts: []}

  - name: A cause in the cloud is for the operator
    interval: 1m
    input_series:
      - {series: 'occm_service_condition{namespace="a",service="web",status="False",reason="QuotaExceeded"}', values: 1+0x20}
      - {series: 'occm_service_condition{namespace="a",service="api",status="False",reason="PolicyViolation"}', values: 1+0x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmServicesNeedOperator
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, service: web, reason: QuotaExceeded}
            exp_annotations:
              summary: a/web has the reason QuotaExceeded. Run explain on it for the fix.

  - name: Some members down is a warning
    interval: 1m
    input_series:
      - {series: 'occm_service_port_serving{namespace="a",service="web",uid="1",port="TCP 80"}', values: 1+0x20}
      - {series: 'occm_service_condition{namespace="a",service="web",status="True",reason="Degraded"}', values: 1+0x20}
      - {series: 'occm_service_port_serving{namespace="a",service="api",uid="1",port="TCP 80"}', values: 1+0x20}
      - {series: 'occm_service_condition{namespace="a",service="api",status="True",reason="Ready"}', values: 1+0x20}
      - {series: 'occm_service_port_serving{namespace="a",service="typo",uid="1",port="TCP 80"}', values: 0+0x20}
      - {series: 'occm_service_condition{namespace="a",service="typo",status="True",reason="Degraded"}', values: 1+0x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmLoadBalancerUnhealthy
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, service: web}
            exp_annotations:
              summary: a/web serves, but some members fail their health checks. Run explain on it.

  - name: A certificate with under a week left, unless it is renewed
    interval: 1m
    input_series:
      - {series: 'occm_certificate_expiry_timestamp_seconds{namespace="a",service="web",secret="old"}', values: 518400+0x20}
      - {series: 'occm_certificate_expiry_timestamp_seconds{namespace="a",service="web",secret="fresh"}', values: 691200+0x20}
      - {series: 'occm_certificate_expiry_timestamp_seconds{namespace="a",service="web",secret="renewed"}', values: 518400+0x10 7776000+0x10}
    alert_rule_test:
      - eval_time: 20m
        alertname: OccmCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, namespace: a, service: web, secret: old}
            exp_annotations:
              summary: The certificate of a/web from the Secret old has expired, or will within a week. Renew it.

# Generated from the catalogue of annotations: run AdmissionPolicyTest with -Ddocs.update=true.
variables:
  # The annotations of ours that this request adds or changes.
  - name: changed
    expression: >-
      !has(object.metadata.annotations) ? [] : object.metadata.annotations.filter(name,
      name.matches(r'^(loadbalancer\.openstack\.org/|service\.beta\.kubernetes\.io/(openstack-|load-balancer-source-))')
      && !(oldObject != null && has(oldObject.metadata.annotations) && name in oldObject.metadata.annotations
      && oldObject.metadata.annotations[name] == object.metadata.annotations[name]))
  - name: types
    expression: |-
      {
        'service.beta.kubernetes.io/openstack-internal-load-balancer': "true or false",
        'service.beta.kubernetes.io/load-balancer-source-ranges': "CIDRs such as 10.0.0.0/8, separated by commas",
        'loadbalancer.openstack.org/dual-stack': "true or false",
        'loadbalancer.openstack.org/lb-provider': "a provider's name, such as amphora or ovn",
        'loadbalancer.openstack.org/class': "text",
        'loadbalancer.openstack.org/port-id': "an ID",
        'loadbalancer.openstack.org/subnet-id': "an ID",
        'loadbalancer.openstack.org/network-id': "an ID",
        'loadbalancer.openstack.org/member-subnet-id': "an ID",
        'loadbalancer.openstack.org/floating-network-id': "an ID",
        'loadbalancer.openstack.org/floating-subnet-id': "an ID",
        'loadbalancer.openstack.org/floating-subnet': "text",
        'loadbalancer.openstack.org/floating-subnet-tags': "text",
        'loadbalancer.openstack.org/floating-ip': "an IPv4 address",
        'loadbalancer.openstack.org/keep-floatingip': "true or false",
        'loadbalancer.openstack.org/deletion-protection': "true or false",
        'loadbalancer.openstack.org/lb-method': "ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT",
        'loadbalancer.openstack.org/proxy-protocol': "true, v1, v2 or false",
        'loadbalancer.openstack.org/x-forwarded-for': "true or false",
        'loadbalancer.openstack.org/x-forwarded-port': "true or false",
        'loadbalancer.openstack.org/x-forwarded-proto': "true or false",
        'loadbalancer.openstack.org/default-tls-container-ref': "text",
        'loadbalancer.openstack.org/tls-secrets': "at most 100 names of Secrets, separated by commas",
        'loadbalancer.openstack.org/client-ca-secret': "a Secret's name",
        'loadbalancer.openstack.org/sni-container-refs': "at most 100 Barbican references, separated by commas",
        'loadbalancer.openstack.org/tls-versions': "any of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3, separated by commas",
        'loadbalancer.openstack.org/tls-ciphers': "OpenSSL's names, separated by colons, in at most 2,048 characters",
        'loadbalancer.openstack.org/alpn-protocols': "any of h2, http/1.1, http/1.0, separated by commas",
        'loadbalancer.openstack.org/backend-tls': "true or false",
        'loadbalancer.openstack.org/backend-ca-ref': "a Barbican reference",
        'loadbalancer.openstack.org/backend-ca-secret': "a Secret's name",
        'loadbalancer.openstack.org/connection-limit': "a whole number from -1",
        'loadbalancer.openstack.org/timeout-client-data': "a whole number from 0",
        'loadbalancer.openstack.org/timeout-member-data': "a whole number from 0",
        'loadbalancer.openstack.org/timeout-member-connect': "a whole number from 0",
        'loadbalancer.openstack.org/timeout-tcp-inspect': "a whole number from 0",
        'loadbalancer.openstack.org/enable-health-monitor': "true or false",
        'loadbalancer.openstack.org/health-monitor-type': "HTTP, HTTPS, TCP, TLS-HELLO, PING, UDP-CONNECT or SCTP",
        'loadbalancer.openstack.org/health-monitor-port': "a port's number or name",
        'loadbalancer.openstack.org/health-monitor-url-path': "a URL's path such as /healthz, without &, of at most 2,048 characters",
        'loadbalancer.openstack.org/health-monitor-expected-codes': "HTTP status codes such as 200, 200,204 or 200-299",
        'loadbalancer.openstack.org/health-monitor-delay': "a whole number from 0",
        'loadbalancer.openstack.org/health-monitor-timeout': "a whole number from 0",
        'loadbalancer.openstack.org/health-monitor-max-retries': "a whole number from 1",
        'loadbalancer.openstack.org/health-monitor-max-retries-down': "a whole number from 1",
        'loadbalancer.openstack.org/flavor-id': "an ID",
        'loadbalancer.openstack.org/availability-zone': "text",
        'loadbalancer.openstack.org/members': "nodes or pods",
        'loadbalancer.openstack.org/node-selector': "a label selector such as pool=web,zone notin (a,b)",
        'loadbalancer.openstack.org/hostname': "a DNS name",
        'loadbalancer.openstack.org/ip-mode': "VIP or Proxy",
        'loadbalancer.openstack.org/load-balancer-tags': "at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_",
        'loadbalancer.openstack.org/listener-tags': "at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_",
        'loadbalancer.openstack.org/pool-tags': "at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_",
        'loadbalancer.openstack.org/group': "a name of lower-case letters, digits and hyphens, after NAMESPACE/ if it is another namespace's",
        'loadbalancer.openstack.org/share-with': "at most 100 namespaces separated by commas, or *",
        'loadbalancer.openstack.org/load-balancer-id': "an ID",
        'loadbalancer.openstack.org/adopt': "an ID",
        'loadbalancer.openstack.org/recreate': "text",
        'loadbalancer.openstack.org/region': "text",
        'loadbalancer.openstack.org/mode': "repair, report or paused"
      }
  - name: perPort
    expression: |-
      [
        'service.beta.kubernetes.io/load-balancer-source-ranges',
        'loadbalancer.openstack.org/lb-method',
        'loadbalancer.openstack.org/proxy-protocol',
        'loadbalancer.openstack.org/x-forwarded-for',
        'loadbalancer.openstack.org/x-forwarded-port',
        'loadbalancer.openstack.org/x-forwarded-proto',
        'loadbalancer.openstack.org/default-tls-container-ref',
        'loadbalancer.openstack.org/tls-secrets',
        'loadbalancer.openstack.org/client-ca-secret',
        'loadbalancer.openstack.org/sni-container-refs',
        'loadbalancer.openstack.org/tls-versions',
        'loadbalancer.openstack.org/tls-ciphers',
        'loadbalancer.openstack.org/alpn-protocols',
        'loadbalancer.openstack.org/backend-tls',
        'loadbalancer.openstack.org/backend-ca-ref',
        'loadbalancer.openstack.org/backend-ca-secret',
        'loadbalancer.openstack.org/connection-limit',
        'loadbalancer.openstack.org/timeout-client-data',
        'loadbalancer.openstack.org/timeout-member-data',
        'loadbalancer.openstack.org/timeout-member-connect',
        'loadbalancer.openstack.org/timeout-tcp-inspect',
        'loadbalancer.openstack.org/enable-health-monitor',
        'loadbalancer.openstack.org/health-monitor-type',
        'loadbalancer.openstack.org/health-monitor-port',
        'loadbalancer.openstack.org/health-monitor-url-path',
        'loadbalancer.openstack.org/health-monitor-expected-codes',
        'loadbalancer.openstack.org/health-monitor-delay',
        'loadbalancer.openstack.org/health-monitor-timeout',
        'loadbalancer.openstack.org/health-monitor-max-retries',
        'loadbalancer.openstack.org/health-monitor-max-retries-down',
        'loadbalancer.openstack.org/node-selector',
        'loadbalancer.openstack.org/listener-tags',
        'loadbalancer.openstack.org/pool-tags'
      ]
  - name: suffixed
    expression: variables.changed.filter(name, name.substring(0, name.lastIndexOf('.')) in variables.perPort)
deny:
  variables:
    # For each type, what a value must match, and what it must not.
    - name: rules
      expression: |-
        {
          "true or false": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:true|false))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "CIDRs such as 10.0.0.0/8, separated by commas": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}/0*(3[0-2]|[12]?\d)|((0*[\da-fA-F]{1,4}:){7}0*[\da-fA-F]{1,4}|::(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,6})?|(0*[\da-fA-F]{1,4}:){1}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,5})?|(0*[\da-fA-F]{1,4}:){2}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,4})?|(0*[\da-fA-F]{1,4}:){3}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,3})?|(0*[\da-fA-F]{1,4}:){4}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,2})?|(0*[\da-fA-F]{1,4}:){5}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,1})?|(0*[\da-fA-F]{1,4}:){6}:(0*[\da-fA-F]{1,4}(:0*[\da-fA-F]{1,4}){0,0})?|(0*[\da-fA-F]{1,4}:){7}:|((0*[\da-fA-F]{1,4}:){6}|::(0*[\da-fA-F]{1,4}:){0,5}|(0*[\da-fA-F]{1,4}:){1}:(0*[\da-fA-F]{1,4}:){0,4}|(0*[\da-fA-F]{1,4}:){2}:(0*[\da-fA-F]{1,4}:){0,3}|(0*[\da-fA-F]{1,4}:){3}:(0*[\da-fA-F]{1,4}:){0,2}|(0*[\da-fA-F]{1,4}:){4}:(0*[\da-fA-F]{1,4}:){0,1}|(0*[\da-fA-F]{1,4}:){5}:(0*[\da-fA-F]{1,4}:){0,0})(25[0-5]|2[0-4]\d|[01]?\d?\d)(\.(25[0-5]|2[0-4]\d|[01]?\d?\d)){3})/0*(12[0-8]|1[01]\d|\d?\d))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([,\t-\r ][,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))+)$', r'^$'],
          "a provider's name, such as amphora or ovn": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([\w-]{1,64})[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "text": [r'^((?s:.*))$', r'^$'],
          "an ID": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([\w-]{1,64})[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "an IPv4 address": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3})[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:ROUND_ROBIN|LEAST_CONNECTIONS|SOURCE_IP(_PORT)?))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "true, v1, v2 or false": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:true|v1|v2|false))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "at most 100 names of Secrets, separated by commas": [r'^([,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(([a-z0-9]([-a-z0-9.]*[a-z0-9])?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))*)$', r'[-a-z0-9.]{254}'],
          "a Secret's name": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([a-z0-9]([-a-z0-9.]*[a-z0-9])?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'[-a-z0-9.]{254}'],
          "at most 100 Barbican references, separated by commas": [r'^([\t-\r -~]*)$', r'[!-+\--~]{256}'],
          "any of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3, separated by commas": [r'^([,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(((?i:TLSv1(\.[123])?))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))*)$', r'^$'],
          "OpenSSL's names, separated by colons, in at most 2,048 characters": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([\w:+!@=.-]+)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[!-~]{1000}[!-~]{1000}[!-~]{49}'],
          "any of h2, http/1.1, http/1.0, separated by commas": [r'^([,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(((?i:h2|http/1\.[01]))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))*)$', r'^$'],
          "a Barbican reference": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([!-~]{1,255})[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "a whole number from -1": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(\+?0*(\d{1,9}|[0-1]\d{9}|2[0-0]\d{8}|21[0-3]\d{7}|214[0-6]\d{6}|2147[0-3]\d{5}|21474[0-7]\d{4}|214748[0-2]\d{3}|2147483[0-5]\d{2}|21474836[0-3]\d{1}|214748364[0-6]\d{0}|2147483647)|-0*[01])[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'\d{19}'],
          "a whole number from 0": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(\+?0*(\d{1,9}|[0-1]\d{9}|2[0-0]\d{8}|21[0-3]\d{7}|214[0-6]\d{6}|2147[0-3]\d{5}|21474[0-7]\d{4}|214748[0-2]\d{3}|2147483[0-5]\d{2}|21474836[0-3]\d{1}|214748364[0-6]\d{0}|2147483647)|-0+)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'\d{19}'],
          "HTTP, HTTPS, TCP, TLS-HELLO, PING, UDP-CONNECT or SCTP": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:HTTPS?|TCP|TLS-HELLO|PING|UDP-CONNECT|SCTP))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "a port's number or name": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "a URL's path such as /healthz, without &, of at most 2,048 characters": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(/[\w.~!$()*+,;=:@%/?-]*)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*//|^[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[!-~]{1000}[!-~]{1000}[!-~]{49}'],
          "HTTP status codes such as 200, 200,204 or 200-299": [r'^([\t-\r ]*(\d[\t-\r ]*){3}(,[\t-\r ]*(\d[\t-\r ]*){3}){0,15}|[\t-\r ]*(\d[\t-\r ]*){3}-[\t-\r ]*(\d[\t-\r ]*){3})$', r'^$'],
          "a whole number from 1": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(\+?0*(\d{1,9}|[0-1]\d{9}|2[0-0]\d{8}|21[0-3]\d{7}|214[0-6]\d{6}|2147[0-3]\d{5}|21474[0-7]\d{4}|214748[0-2]\d{3}|2147483[0-5]\d{2}|21474836[0-3]\d{1}|214748364[0-6]\d{0}|2147483647))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'\d{19}|^[^1-9]*$'],
          "nodes or pods": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:nodes|pods))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "a label selector such as pool=web,zone notin (a,b)": [r'^([,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((![\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[\w./-]+|[\w./-]+([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(==?|!=)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[\w.-]*|[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]+(in|notin)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*\([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[\w.-]*[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*[\w.-]*[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)*\))?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))*)$', r'\(\)'],
          "a DNS name": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*$|[\w.-]{254})'],
          "VIP or Proxy": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:vip|proxy))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_": [r'^((?s:.*))$', r'(^|,)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:kube_service_|occm_)|[^,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}][^,]{254,}[^,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}])'],
          "a name of lower-case letters, digits and hyphens, after NAMESPACE/ if it is another namespace's": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/)?[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$'],
          "at most 100 namespaces separated by commas, or *": [r'^([,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((\*|[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*(,[,\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*|$))*)$', r'^$'],
          "repair, report or paused": [r'^([\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*((?i:repair|report|paused))[\t-\r\x1c- \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]*)$', r'^$']
        }
    # Each changed setting as its name, type and value.
    - name: settings
      expression: >-
        variables.changed.map(name, name in variables.types || name in variables.suffixed, [
        string(name),
        variables.types[name in variables.types ? string(name) : name.substring(0, name.lastIndexOf('.'))],
        string(object.metadata.annotations[name])])
    - name: faults
      expression: >-
        variables.settings.map(one, one[2] != ''
        && (!one[2].matches(variables.rules[one[1]][0]) || one[2].matches(variables.rules[one[1]][1])),
        one[0] + ' must be ' + one[1] + '.')
warn:
  variables:
    - name: written
      expression: |-
        [
          'loadbalancer.openstack.org/load-balancer-id',
          'loadbalancer.openstack.org/load-balancer-address',
          'loadbalancer.openstack.org/bound-to',
          'loadbalancer.openstack.org/bound-region',
          'loadbalancer.openstack.org/moving-from',
          'loadbalancer.openstack.org/applied-tags',
          'loadbalancer.openstack.org/applied-spec',
          'loadbalancer.openstack.org/replaced',
          'loadbalancer.openstack.org/refused',
          'loadbalancer.openstack.org/abandoned-ports',
          'loadbalancer.openstack.org/adopt'
        ]
    - name: faults
      expression: >-
        variables.changed.map(name,
        !(name in variables.types || name in variables.suffixed || name in variables.written),
        string(name) + ' has no meaning. Check its spelling.')
        + variables.suffixed.map(name,
        !object.spec.ports.exists(port, name.endsWith('.' + string(port.port)) || (has(port.name) && name.endsWith('.' + port.name))),
        string(name) + ' is for a port that the Service does not have.')

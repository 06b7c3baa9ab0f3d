package occm.e2e.differential;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What may differ from upstream, and for which Services. Each title is a row of
 * docs/differences/load-balancers.md.
 */
@SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
enum Difference {
  OWNERSHIP_TAGS(
      "Ownership tags", "(load-balancer|listener \\d+|floating-ip) occm-tags", _ -> true),
  TCP_ONLY(
      "TLS, `X-Forwarded-For` or PROXY with a UDP or SCTP port",
      "refused upstream|status|(listener|pool|monitor|member) .*|upstream's (refusal|change of status|write to (listeners|pools|healthmonitors).*)",
      each ->
          !each.hasOnlyTcp()
              && Stream.of("proxy-protocol", "x-forwarded-for", "default-tls-container-ref")
                  .anyMatch(each::has)),
  SERIAL_SUBNET("Members in serial mode", "member .* subnet_id", ServiceCase::isSerial),
  SERIAL_PROBES(
      "Members in serial mode",
      "member .* monitor_port|our write to (pools/members|healthmonitors)",
      each -> each.isSerial() && each.isLocal()),
  SERIAL_FAMILY(
      "Members in serial mode",
      "member .* (address|name)|group ports|(our|upstream's) write to (pools/members|ports)",
      each -> each.isSerial() && each.isIpv6()),
  SERIAL_WITHOUT_NODE_PORTS(
      "Members in serial mode",
      "refused upstream|upstream's refusal",
      each -> each.isSerial() && !each.hasNodePorts()),
  MEMBER_ADDRESS(
      "A Node's first address is not on the member subnet",
      "member .* (address|name)|group ports|upstream's write to pools/members|our write to ports",
      each ->
          each.environment().nodesShowStorage
              && each.memberSubnet().equals(each.environment().ids.storageSubnetId())),
  LOCAL_WITHOUT_HTTP_MONITOR(
      "`Local` with monitors on ovn, or on UDP before Octavia 2.16",
      "upstream's write to pools/members",
      each ->
          each.isLocal()
              && (each.environment().isOvn()
                  || (!each.environment().hasOctavia(16) && !each.hasOnlyTcp()))),
  LOCAL_MONITOR(
      "`Local` with no setting for monitors",
      "monitor .*|member .* monitor_port|(pool|listener|member|load-balancer) .*operating_status|(our|upstream's) write to (healthmonitors|pools/members)",
      each ->
          each.isLocal()
              && each.setting("enable-health-monitor").isEmpty()
              && !each.environment().isOn("create-monitor")),
  IP_MODE(
      "`ipMode` with TLS or `X-Forwarded-For`",
      "status|(our|upstream's) change of status",
      each -> each.has("default-tls-container-ref") || each.has("x-forwarded-for")),
  IPV6_MEMBERS(
      "An IPv6 Service under an IPv4 `subnet-id` or `member-subnet-id`",
      "member .* subnet_id|group (rules|ports)|(our|upstream's) write to (pools.*|listeners|healthmonitors|ports|security-group-rules)",
      each ->
          each.isIpv6() && each.memberSubnet().equals(each.environment().ids.privateSubnetId())),
  OFF_THE_MEMBER_SUBNET(
      "A member's address is not on the member subnet",
      "member .* subnet_id|group (rules|ports)|(our|upstream's) write to (ports|security-group-rules)",
      each ->
          (each.environment().isOn("manage-security-groups") || each.environment().isOvn())
              && each.memberSubnet().equals(each.environment().ids.storageSubnetId())),
  NOT_ROUTED(
      "ovn, and no router joins the VIP's subnet to the Nodes'",
      "refused here",
      each ->
          each.environment().isOvn()
              && (each.setting("subnet-id").equals(each.environment().ids.storageSubnetId())
                  || each.memberSubnet().equals(each.environment().ids.storageSubnetId())
                  || (each.has("port-id")
                      && (each.has(ServiceCase.INTERNAL)
                          || each.environment().isOn("internal-lb"))))),
  GUESTS_MONITOR(
      "The monitor of a Service that shares",
      "monitor .* name|upstream's write to healthmonitors",
      each -> each.host().isPresent()),
  DUAL_STACK_PORT(
      "`port-id` names a port with both IP families",
      "refused upstream",
      each ->
          each.has("port-id")
              && !each.has(ServiceCase.INTERNAL)
              && !each.environment().isOn("internal-lb")),
  MALFORMED(
      "A malformed annotation",
      "refused here|our refusal",
      each -> each.setting("timeout-tcp-inspect").equals("2s")),
  UNENFORCED_RANGES(
      "Source ranges that cannot be enforced",
      "refused here",
      each ->
          each.hasRanges()
              && (each.environment().isOvn()
                  ? !each.environment().isOn("manage-security-groups")
                  : !each.environment().hasOctavia(12))),
  NO_PROOF(
      "A host name in the status, and no member as proof",
      "our (refusal|leftover)",
      each ->
          each.has("hostname")
              && (each.setting("node-selector").equals("gpu")
                  || each.memberSubnet().equals(each.environment().ids.storageSubnetId())
                  || !each.hasNodePorts()));

  final String title;
  private final String facts;
  private final Predicate<ServiceCase> applies;

  Difference(String title, String facts, Predicate<ServiceCase> applies) {
    this.title = title;
    this.facts = facts;
    this.applies = applies;
  }

  static Optional<Difference> explaining(ServiceCase serviceCase, String fact) {
    return Stream.of(values())
        .filter(known -> fact.matches(known.facts) && known.applies.test(serviceCase))
        .findFirst();
  }
}

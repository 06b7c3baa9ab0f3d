package occm.octavia.plan;

import static occm.core.rig.ServiceDraft.aService;
import static occm.octavia.rig.Given.API_TAG;
import static occm.octavia.rig.Given.CLUSTER_TAG;
import static occm.octavia.rig.Given.WEB;
import static occm.octavia.rig.Given.WEB_TAG;
import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.octavia.model.observed.Lookup;
import occm.octavia.plan.draft.History;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.barbican.Barbican;
import occm.openstack.barbican.Certificate;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Offers;
import occm.openstack.quota.Quota;
import org.junit.jupiter.params.provider.Arguments;

/** The rules that check before anything is destroyed, repair, and clear up. */
class SafeguardsTest extends PlanTable {
  private static final String TLS = "default-tls-container-ref";
  private static final String SECRET = "https://keys.example/v1/secrets/s1";
  private static final String IN_ERROR = "error LoadBalancerChildInError";
  private static final String RESEND = ": send it again, since it is not ACTIVE";
  private static final String OLD_UID = "00000000-0000-0000-0000-000000000001";

  private static Given tried(Given g, String label, boolean due) {
    return g.history(Given.history(false, true, false, Map.of(label, new History.Repair(1, due))));
  }

  private static Given certificate(Given g, Certificate.State state) {
    g.port80.listener.set("protocol", "TERMINATED_HTTPS").set("defaultTlsContainerRef", SECRET);
    g.port80.pool.set("protocol", "HTTP");
    return g.annotate(TLS, SECRET)
        .answer(
            new Lookup.CertificateState(new Barbican.Reference("secrets", "s1"), false),
            new Certificate(state, ""));
  }

  /** The TCP listener has been deleted for an HTTP one. */
  private static Given halfReplaced(Given g) {
    g.port80.listens = false;
    return g.annotate("x-forwarded-for", "true")
        .annotate("replaced", "uid-web/TCP-80:TCP:TCP:false:");
  }

  private static Given refused(Given g) {
    return g.annotate("refused", "uid-web/" + g.request().inputs().settingsDigest() + " No.");
  }

  private static Given quota(Given g, boolean fresh, Quota.Resource resource, int limit, int used) {
    return g.answer(new Lookup.OctaviaQuotas(fresh), List.of(new Quota(resource, limit, used)));
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "a pool in ERROR is repaired before its members change",
            g -> {
              g.port80.pool.set("provisioningStatus", "ERROR");
              g.nodes.remove("b");
            },
            "update pool of TCP 80" + RESEND),
        row(
            "a failed repair is reported, and waits",
            g -> tried(g, "pool of TCP 80", false).port80.pool.set("provisioningStatus", "ERROR"),
            IN_ERROR),
        row(
            "then the pool is replaced",
            g -> tried(g, "pool of TCP 80", true).port80.pool.set("provisioningStatus", "ERROR"),
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b",
            "update listener TCP 80: default_pool_id pool-80 -> the new pool",
            "delete pool of TCP 80"),
        row(
            "nothing is written under a listener in ERROR",
            g -> {
              g.port80.listener.set("provisioningStatus", "ERROR");
              g.nodes.remove("b");
            },
            "update listener TCP 80" + RESEND),
        row(
            "it is repaired even while a setting is invalid",
            g -> g.annotate("lb-method", "typo").port80.listener.set("provisioningStatus", "ERROR"),
            "update listener TCP 80" + RESEND,
            INVALID),
        row(
            "a child that stays in ERROR holds up no other change",
            g -> {
              tried(g, "members of TCP 80", false).service.tcp(80, 82);
              g.port80.members.getFirst().set("provisioningStatus", "ERROR");
              g.lb.addPort(81, "web");
            },
            "delete pool of TCP 81",
            "delete listener TCP 81",
            "create listener TCP 82",
            "create TCP pool of TCP 82",
            "set members of TCP 82: add a, b",
            IN_ERROR),
        row(
            "a member in ERROR is sent again",
            g -> g.port80.members.getFirst().set("provisioningStatus", "ERROR"),
            "set members of TCP 80: update a"),
        row(
            "a pool left in PENDING_CREATE is no fault",
            g -> g.port80.pool.set("provisioningStatus", "PENDING_CREATE"),
            SETTLED),
        row(
            "but needs a write before its members can change",
            g -> {
              g.port80.pool.set("provisioningStatus", "PENDING_CREATE");
              g.nodes.remove("b");
            },
            "update pool of TCP 80" + RESEND,
            "set members of TCP 80: remove b"),
        row(
            "on ovn it is waited for",
            g -> g.ovn().port80.pool.set("provisioningStatus", "PENDING_CREATE"),
            "wait for lb"),
        row(
            "a member that is being deleted counts as gone",
            g -> {
              g.ovn().nodes.remove("b");
              g.port80.members.getLast().set("provisioningStatus", "PENDING_DELETE");
            },
            SETTLED),
        row(
            "what the provider refuses is not sent",
            g -> g.ovn().annotate("proxy-protocol", "true"),
            "error UnsupportedSetting"),
        row(
            "unless the pool already has it",
            g ->
                g.annotate("lb-method", "SOURCE_IP_PORT")
                    .port80
                    .pool
                    .set("lbAlgorithm", "SOURCE_IP_PORT"),
            SETTLED),
        row(
            "an unknown flavor stops a rebuild",
            g ->
                g.annotate("recreate", "lb")
                    .annotate("flavor-id", "x")
                    .answer(new Lookup.Offered(Offers.Kind.FLAVOR, "x"), Optional.of(List.of("y"))),
            INVALID),
        row(
            "so does an address that is in use",
            g -> {
              g.annotate("recreate", "lb").service.at("203.0.113.9");
              g.addFloatingIp("203.0.113.9", "other");
            },
            "error FloatingIpInUse"),
        row(
            "a full quota stops a create",
            g -> quota(g.asNew(), false, Quota.Resource.MEMBERS, 10, 9),
            "error QuotaExceeded"),
        row(
            "and a change of ports that needs more",
            g -> quota(g, true, Quota.Resource.LISTENERS, 1, 1).service.tcp(81, 82),
            "error QuotaExceeded"),
        row(
            "but not one that gives back what it takes",
            g -> quota(g, true, Quota.Resource.LISTENERS, 1, 1).service.tcp(81),
            "delete pool of TCP 80",
            "delete listener TCP 80",
            "create listener TCP 81",
            "create TCP pool of TCP 81",
            "set members of TCP 81: add a, b"),
        row(
            "a listener goes only once its successor's pool is ready",
            g -> g.annotate("x-forwarded-for", "true"),
            "create HTTP pool of TCP 80",
            "set members of TCP 80: add a, b",
            "delete listener TCP 80",
            "create listener HTTP 80",
            "delete pool of TCP 80"),
        row(
            "a refused one is put back",
            g -> refused(halfReplaced(g)),
            "create listener TCP 80",
            "warning ReplacementRefused"),
        row(
            "and then left alone",
            g -> refused(g.annotate("x-forwarded-for", "true")),
            "warning ReplacementRefused",
            SETTLED),
        row(
            "until a setting changes",
            g -> refused(halfReplaced(g)).annotate("connection-limit", "5"),
            "create listener HTTP 80",
            "create HTTP pool of TCP 80",
            "set members of TCP 80: add a, b",
            "delete pool pool_0_" + WEB),
        row(
            "a missing certificate is noticed with nothing to write",
            g -> certificate(g, Certificate.State.MISSING),
            "error CertificateMissing"),
        row(
            "and stops a change of members",
            g -> certificate(g, Certificate.State.MISSING).nodes.remove("b"),
            "error CertificateMissing"),
        row(
            "a new one is applied first",
            g ->
                certificate(g, Certificate.State.MISSING)
                    .annotate(TLS, SECRET + "b")
                    .nodes
                    .remove("b"),
            "update listener TERMINATED_HTTPS 80: default_tls_container_ref %1$s -> %1$sb"
                .formatted(SECRET)),
        row(
            "a listener that is to go first loses it, and its pool",
            g -> certificate(g, Certificate.State.MISSING).annotate(TLS, ""),
            "update listener TERMINATED_HTTPS 80: default_tls_container_ref %s -> none, default_pool_id pool-80 -> none"
                .formatted(SECRET)),
        row(
            "an outage of Barbican is no fault",
            g -> certificate(g, Certificate.State.UNREACHABLE),
            SETTLED),
        row(
            "but holds writes back",
            g -> certificate(g, Certificate.State.UNREACHABLE).nodes.remove("b"),
            "error CertificateUnavailable"),
        row(
            "a certificate that we may not read holds nothing back",
            g -> certificate(g, Certificate.State.FORBIDDEN).nodes.remove("b"),
            "set members of TCP 80: remove b"),
        row(
            "a young abandoned port stops the next create",
            g -> g.asNew().annotate("abandoned-ports", "uid-web/p1"),
            "error VipPortAbandoned"),
        row(
            "an old one is deleted first",
            g ->
                g.asNew()
                    .annotate("abandoned-ports", "uid-web/p1")
                    .history(Given.history(false, false, true, Map.of())),
            "delete abandoned VIP port p1"),
        row(
            "one whose load balancer exists is forgotten",
            g ->
                g.asNew()
                    .annotate("abandoned-ports", "uid-web/p1")
                    .answer(new Lookup.IsAbandonedPort("p1"), false),
            CREATE,
            ALLOCATE),
        row(
            "an address that another Service asks for goes to it",
            g -> g.deleting().otherServices.add(aService("api").at("203.0.113.3").build("uid-api")),
            "update floating IP 203.0.113.3: tags [%1$s, %2$s] -> [%1$s, %3$s]"
                .formatted(CLUSTER_TAG, WEB_TAG, API_TAG),
            "delete load balancer lb"),
        row(
            "an earlier Service's group goes before the tag that proves it",
            g -> {
              g.deleting()
                  .withoutFloatingIp()
                  .lb
                  .root
                  .tags(WEB, CLUSTER_TAG, "occm_service_" + OLD_UID);
              g.namesakeGroups.add(
                  new Resource<>(SecurityGroup.class, "old")
                      .set("name", "lb-sg-" + OLD_UID + "-default-web"));
            },
            "delete security group lb-sg-" + OLD_UID + "-default-web",
            "delete load balancer lb"),
        row(
            "a namesake's group stays",
            g ->
                g.namesakeGroups.add(
                    new Resource<>(SecurityGroup.class, "old")
                        .set("name", "lb-sg-" + OLD_UID + "-default-web")),
            SETTLED),
        row(
            "a status that Octavia never served counts for nothing",
            g -> g.asNew().published("10.0.0.11"),
            CREATE,
            ALLOCATE),
        row(
            "one in the floating network's range may be Octavia's",
            g -> g.asNew().published("203.0.113.3"),
            "error LoadBalancerMissing"),
        row(
            "so is one with our annotations",
            g -> g.asNew().published("192.0.2.1").annotate("load-balancer-address", "192.0.2.1"),
            "error LoadBalancerMissing"),
        row(
            "an IPv6 Service that upstream published at an IPv4 VIP gets no floating IP",
            g -> {
              g.withoutFloatingIp().published("10.0.0.5").service.ipv6();
              g.port80.members.clear();
            },
            "warning LoadBalancerWithoutMembers",
            "publish 10.0.0.5"),
        row(
            "with the default provider unknown, the create is bare",
            g -> g.asNew().configure("lb-provider=\"\"").service.internal(),
            "create load balancer " + WEB,
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b"),
        row(
            "nor does a port with source ranges get a rule yet",
            g ->
                g.asNew()
                    .configure("lb-provider=\"\"", "manage-security-groups=true")
                    .service
                    .internal()
                    .from("192.0.2.0/24"),
            "create load balancer " + WEB,
            "create security group lb-sg-uid-web-default-web",
            "put the security group on 2 ports",
            "create listener TCP 80",
            "create TCP pool of TCP 80",
            "set members of TCP 80: add a, b"),
        row(
            "stateless Nodes get a stateless group",
            g -> {
              g.configure("manage-security-groups=true")
                  .ports
                  .values()
                  .forEach(port -> port.set("securityGroups", List.of("stateless")));
            },
            "create stateless security group lb-sg-uid-web-default-web",
            "add security group rules tcp/30080 from 10.0.0.0/24",
            "put the security group on 2 ports"));
  }
}

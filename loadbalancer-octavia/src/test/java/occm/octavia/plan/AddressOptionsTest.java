package occm.octavia.plan;

import static occm.core.net.IpFamily.IPV4;
import static occm.core.net.IpFamily.IPV6;
import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

/** The annotations floating-ip, dual-stack, lb-provider and deletion-protection. */
class AddressOptionsTest extends PlanTable {
  private static final String NEW = "203.0.113.9";
  private static final String OWN = String.join(", ", Given.CLUSTER_TAG, Given.WEB_TAG);
  private static final String NEEDS_RECREATE = "warning LoadBalancerChangeNeedsRecreate";

  private static Given dualStack(Given given) {
    given.service.families(IPV6, IPV4);
    return given
        .addNode("a", "10.0.0.11", "fd00::11")
        .addNode("b", "10.0.0.12", "fd00::12")
        .annotate("dual-stack", "true");
  }

  private static Given leftProtected(Given given) {
    given.lb.ports.clear();
    given.lb.root.tags(Given.CLUSTER_TAG, "occm_service_gone", "occm_protected");
    given.floatingIp.tags(Given.CLUSTER_TAG, "occm_service_gone", "occm_protected");
    return given.published("");
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "the pinned address is the one in use",
            given -> given.annotate("floating-ip", "203.0.113.3"),
            SETTLED),
        row(
            "a free address takes the old one's place",
            given ->
                given.annotate("floating-ip", NEW).addFloatingIp(NEW, "").set("description", ""),
            "replace floating IP 203.0.113.3 with " + NEW,
            reserved(NEW)),
        row(
            "one that does not exist is allocated before the old one goes",
            given -> given.annotate("floating-ip", NEW),
            "create floating IP " + NEW + " on network public"),
        row(
            "one that is in use leaves the old one",
            given -> given.annotate("floating-ip", NEW).addFloatingIp(NEW, "elsewhere"),
            "error FloatingIpInUse"),
        row(
            "so does one that is detached while its own Service is rebuilt",
            given -> {
              given
                  .annotate("floating-ip", NEW)
                  .addFloatingIp(NEW, "")
                  .tags(Given.CLUSTER_TAG, "occm_service_uid-other");
              given.otherServices.add(ServiceDraft.aService("other").build("uid-other"));
            },
            "error FloatingIpInUse"),
        row(
            "one of another network is attached first",
            given ->
                given
                    .annotate("floating-ip", NEW)
                    .addFloatingIp(NEW, "")
                    .set("floatingNetworkId", "other"),
            "attach floating IP " + NEW,
            "detach floating IP 203.0.113.3"),
        row(
            "guests would lose their address",
            given -> given.withGuest().annotate("floating-ip", NEW).addFloatingIp(NEW, ""),
            "error LoadBalancerShared"),
        row(
            "a different loadBalancerIP is a conflict",
            given -> given.annotate("floating-ip", NEW).service.at("203.0.113.3"),
            INVALID),
        row(
            "the old one is released after the move",
            given -> {
              given.annotate("floating-ip", NEW).floatingIp.set("portId", "");
              given.addFloatingIp(NEW, "vip-of-lb").set("description", "");
            },
            "delete floating IP 203.0.113.3"),
        row(
            "the old one returns if the new one was taken meanwhile",
            given -> {
              given.annotate("floating-ip", NEW).floatingIp.set("portId", "");
              given.addFloatingIp(NEW, "elsewhere");
            },
            "attach floating IP 203.0.113.3"),
        row(
            "a new dual-stack Service gets one load balancer",
            given -> dualStack(given).asNew().configure("subnet-id=private"),
            "create load balancer " + Given.WEB + ", dual-stack, listener TCP 80 with 2 members",
            ALLOCATE),
        row(
            "an old Octavia has no second VIP",
            given -> dualStack(given).asNew().configure("subnet-id=private").octavia(25),
            "error UnsupportedSetting"),
        row(
            "a second VIP waits for recreate",
            given -> dualStack(given).service.families(IPV4, IPV6),
            NEEDS_RECREATE,
            SETTLED),
        row(
            "another provider waits for recreate",
            given -> {
              given
                  .annotate("lb-provider", "ovn")
                  .lb
                  .root
                  .tags(Given.WEB, Given.CLUSTER_TAG, Given.WEB_TAG, "occm_set_provider");
            },
            NEEDS_RECREATE,
            SETTLED),
        row(
            "and is not marked as chosen until then",
            given -> given.annotate("lb-provider", "ovn"),
            NEEDS_RECREATE,
            SETTLED),
        row(
            "ovn's limits hold for the Service that chose it",
            given ->
                given.asNew().annotate("lb-provider", "ovn").annotate("x-forwarded-for", "true"),
            "error UnsupportedSetting"),
        row(
            "ovn brings its own algorithm",
            given -> given.asNew().annotate("lb-provider", "ovn"),
            CREATE,
            ALLOCATE),
        row(
            "a protected one loses only its listeners",
            given -> given.annotate("deletion-protection", "true").deleting(),
            "update floating IP 203.0.113.3: tags [%1$s] -> [%1$s, occm_protected]".formatted(OWN),
            "delete pool of TCP 80",
            "delete listener TCP 80",
            "update load balancer lb: tags [%s, %2$s] -> [%2$s, occm_protected]"
                .formatted(Given.WEB, OWN)),
        row(
            "a later Service of that name must adopt it",
            AddressOptionsTest::leftProtected,
            "error LoadBalancerProtected"),
        row("and leaves it when deleted", given -> leftProtected(given).deleting()),
        row(
            "a guest cannot choose the provider",
            given -> given.asGuest().annotate("lb-provider", "ovn"),
            "warning LoadBalancerSettingIgnored",
            SETTLED),
        row(
            "a guest's floating-ip is reported on an IPv6 load balancer too",
            given ->
                given
                    .asGuest()
                    .withoutFloatingIp()
                    .published("fd00::5")
                    .annotate("floating-ip", "203.0.113.9")
                    .lb
                    .root
                    .set("vipAddress", "fd00::5"),
            "warning LoadBalancerFloatingIPSkipped",
            "warning LoadBalancerSettingIgnored",
            "publish fd00::5"),
        row(
            "a guest cannot protect its host's",
            given -> given.asGuest().annotate("deletion-protection", "true"),
            "warning LoadBalancerSettingIgnored",
            SETTLED));
  }
}

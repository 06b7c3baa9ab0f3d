package occm.octavia.plan;

import static occm.core.rig.ServiceDraft.aService;
import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Condition;
import occm.core.model.Ingress;
import occm.core.rig.ApiServer;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

/** Groups, isolation and policies. The namespace has the label team=web. */
class SharedClusterTest extends PlanTable {
  private static final String GROUP = "occm_group_default_edge";
  private static final String OTHER_ID = "00000000-0000-4000-8000-000000000001";
  private static final String VIOLATION = "error PolicyViolation";
  private static final String CONFLICT = "error LoadBalancerGroupConflict";

  /** The group's load balancer is that of api, and web is new. */
  private static Given joining(Given given, String hostsAddress) {
    given
        .asGuest()
        .annotate("load-balancer-id", "")
        .annotate("group", "edge")
        .published("")
        .lb
        .ports
        .remove(given.port80);
    given.lb.root.tags(Given.API, Given.CLUSTER_TAG, Given.API_TAG, GROUP);
    given.otherServices.replaceAll(
        api ->
            ApiServer.copy(
                api,
                false,
                List.of(),
                api.annotations(),
                hostsAddress.isEmpty() ? List.of() : List.of(new Ingress(hostsAddress, "", "VIP")),
                Optional.empty()));
    return given;
  }

  private static Given failing(Given given) {
    var failure = Optional.of(new Condition("False", "InvalidSetting", ""));
    given.otherServices.replaceAll(
        api -> ApiServer.copy(api, false, List.of(), api.annotations(), api.ingress(), failure));
    return given;
  }

  /** The group has no load balancer, and api, which has an address, has just joined it. */
  private static Given besideLiveService(Given given, String group) {
    var api = aService("api").with("group", group).build("uid-api");
    given.otherServices.add(
        ApiServer.copy(
            api,
            false,
            List.of(),
            api.annotations(),
            List.of(new Ingress("203.0.113.9", "", "VIP")),
            Optional.empty()));
    return given.asNew().annotate("group", "edge");
  }

  private static Given policy(Given given, String... keys) {
    return given.configure("[LoadBalancerPolicy \"p\"]", String.join("\n", keys));
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "the first of a group tags its own load balancer",
            given -> given.annotate("group", "edge"),
            "update load balancer lb: tags [%1$s] -> [%1$s, %2$s]"
                .formatted(String.join(", ", Given.WEB, Given.CLUSTER_TAG, Given.WEB_TAG), GROUP)),
        row(
            "the group's tag stays for a guest whose listener is being replaced",
            given -> {
              given.lb.root.tags(Given.WEB, Given.CLUSTER_TAG, Given.WEB_TAG, Given.API, GROUP);
              given.otherServices.add(aService("api").with("group", "edge").build("uid-api"));
            },
            SETTLED),
        row(
            "a guest waits for the host's address",
            given -> joining(given, ""),
            "Waiting for Service default/api to get the group's address."),
        row(
            "but not for a host that has failed",
            given -> failing(joining(given, "")),
            "error LoadBalancerNotShareable"),
        row(
            "a new Service leaves the group's load balancer to one with an address",
            given -> besideLiveService(given, "edge"),
            "Waiting for Service default/api to get the group's address."),
        row(
            "and says so if that has failed",
            given -> failing(besideLiveService(given, "edge")),
            "error LoadBalancerNotShareable"),
        row(
            "it also waits for one that adopts",
            given ->
                given
                    .asNew()
                    .annotate("group", "edge")
                    .otherServices
                    .add(
                        aService("api")
                            .with("group", "edge")
                            .with("adopt", OTHER_ID)
                            .build("uid-api")),
            "Waiting for Service default/api to get the group's address."),
        row(
            "another group does not hold it up",
            given -> besideLiveService(given, "core"),
            CREATE,
            ALLOCATE),
        row(
            "a guest does not move when its group's load balancer is deleted by hand",
            given -> {
              given
                  .asGuest()
                  .annotate("group", "edge")
                  .lb
                  .root
                  .tags(Given.API, Given.CLUSTER_TAG, Given.API_TAG, Given.WEB, GROUP)
                  .set("provisioningStatus", "PENDING_DELETE");
            },
            "error LoadBalancerMissing"),
        row(
            "an internal guest stays off a public one",
            given -> joining(given, "203.0.113.3").service.internal(),
            CONFLICT),
        row(
            "a public guest stays off an internal one",
            given -> joining(given, "10.0.0.5").withoutFloatingIp(),
            CONFLICT),
        row(
            "a guest that asks for another subnet stays off",
            given -> joining(given, "203.0.113.3").annotate("subnet-id", "storage"),
            CONFLICT),
        row(
            "another namespace's group is not created",
            given -> given.asNew().annotate("group", "shop/edge"),
            "error LoadBalancerNotFound"),
        row(
            "a guest of the same namespace needs no invitation",
            given -> given.asGuest().configure("namespace-isolation=true"),
            SETTLED),
        row(
            "a guest of another is reported",
            given -> {
              given
                  .asGuest()
                  .configure("namespace-isolation=true")
                  .otherServices
                  .set(0, aService("shop/api").build("uid-api"));
            },
            "warning LoadBalancerNotInvited",
            SETTLED),
        row(
            "unless it is invited",
            given -> {
              given
                  .asGuest()
                  .configure("namespace-isolation=true")
                  .otherServices
                  .set(0, aService("shop/api").with("share-with", "default").build("uid-api"));
            },
            SETTLED),
        row(
            "a policy of other namespaces does not hold",
            given -> policy(given, "namespace-selector=team!=web", "require=internal"),
            SETTLED),
        row(
            "every policy that selects it holds",
            given ->
                policy(given, "namespace-selector=team in (a, web),!other", "require=internal"),
            VIOLATION),
        row(
            "what it has is allowed",
            given ->
                policy(
                    given,
                    "subnet-ids=private",
                    "floating-network-ids=public",
                    "flavor-ids=none",
                    "providers=octavia"),
            SETTLED),
        row(
            "a detected subnet is checked",
            given -> policy(given.asNew(), "subnet-ids=storage"),
            VIOLATION),
        row(
            "so is a member subnet that no Node has",
            given ->
                policy(given.asNew().annotate("member-subnet-id", "storage"), "subnet-ids=private"),
            VIOLATION),
        row(
            "a detected floating network is checked",
            given -> policy(given.asNew(), "floating-network-ids=other"),
            VIOLATION),
        row(
            "so is that of a named address",
            given -> {
              policy(given.asNew(), "floating-network-ids=public")
                  .addFloatingIp("192.0.2.9", "")
                  .set("floatingNetworkId", "other");
              given.service.at("192.0.2.9");
            },
            VIOLATION),
        row(
            "and that of an attached one",
            given -> policy(given, "floating-network-ids=other"),
            VIOLATION),
        row(
            "a guest's load balancer is checked too",
            given -> policy(given.asGuest(), "providers=ovn"),
            VIOLATION),
        row(
            "a blank flavor is a choice too",
            given ->
                policy(
                    given.asNew().configure("flavor-id=small").annotate("flavor-id", ""),
                    "flavor-ids=small"),
            VIOLATION),
        row(
            "a provider that only the cloud knows cannot be allowed",
            given -> policy(given.asNew().configure("lb-provider=\"\""), "providers=amphora"),
            VIOLATION),
        row(
            "two halves are everyone",
            given ->
                policy(given.asNew(), "require=source-ranges")
                    .service
                    .from("0.0.0.0/1", "128.0.0.0/1"),
            VIOLATION),
        row(
            "one open port is enough",
            given ->
                policy(given.asNew(), "require=source-ranges")
                    .annotate(
                        "service.beta.kubernetes.io/load-balancer-source-ranges.80", "0.0.0.0/0")
                    .service
                    .from("192.0.2.0/24"),
            VIOLATION),
        row(
            "ranges meet the requirement",
            given ->
                policy(given.asNew(), "require=internal-or-source-ranges")
                    .service
                    .from("192.0.2.0/24"),
            CREATE,
            ALLOCATE));
  }
}

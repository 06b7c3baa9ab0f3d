package occm.octavia.inspect;

import static java.util.stream.Collectors.joining;
import static occm.octavia.model.spec.ListenerKey.IpProtocol.TCP;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.Addresses;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Phrases;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.Request;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.openstack.network.Subnet;
import occm.openstack.octavia.Member;

/** Finds what keeps traffic from a Service's Nodes even where the cloud matches the Service. */
public final class Diagnosis {
  private static final int NAMES_SHOWN = 3;

  private final Request request;
  private final Claim claim;
  private final Cloud cloud;
  private final Firewall firewall;
  private final List<Problem> problems = new ArrayList<>();

  private Diagnosis(Plan plan, Claim claim, Cloud cloud) {
    this.request = plan.request();
    this.claim = claim;
    this.cloud = cloud;
    this.firewall =
        new Firewall(cloud.portIndex().covering(request.nodes()), cloud.allSecurityGroups());
  }

  public static List<Problem> of(Plan plan, Cloud cloud) {
    return plan.target().map(claim -> new Diagnosis(plan, claim, cloud).find()).orElse(List.of());
  }

  private List<Problem> find() {
    for (var listener : claim.listeners()) {
      var key = ListenerKey.of(listener);
      var members = claim.membersOn(key);
      checkHealth(key, members);
      checkFirewall(
          key.protocol(), "node port", members, Member::protocolPort, one -> senders(key, one));
      checkFirewall(TCP, "health check port", members, Member::monitorPort, this::subnetOf);
    }
    return problems.stream().distinct().toList();
  }

  private void checkHealth(ListenerKey key, List<Member> members) {
    var failing =
        members.stream().filter(member -> member.operatingStatus().equals("ERROR")).toList();
    boolean local = request.spec().members().localTraffic();
    if (members.stream().noneMatch(Member::takesTraffic)) {
      problems.add(
          new Problem(
              Reason.NO_MEMBER,
              "%s has no member that takes traffic.".formatted(key),
              members.isEmpty()
                  ? "Check that the Service has node ports and that a Node is eligible."
                  : "Enable one in Octavia, with a weight above 0."));
    } else if (!failing.isEmpty() && (!local || failing.size() == members.size())) {
      // Under the Local policy, a Node without a pod fails by design.
      problems.add(
          new Problem(
              Reason.MEMBER_UNHEALTHY,
              "The health check of %s fails on %s.".formatted(key, names(failing)),
              "Check that the Service has ready pods, and that kube-proxy runs there."));
    }
  }

  private void checkFirewall(
      ListenerKey.IpProtocol protocol,
      String what,
      List<Member> members,
      Function<Member, Integer> port,
      Function<Member, List<Cidr>> sources) {
    var blocked = new TreeMap<Integer, List<Member>>();
    for (var member : members) {
      int number = port.apply(member);
      if (number != 0
          && firewall.blocks(member, new ListenerKey(protocol, number), sources.apply(member))) {
        blocked.computeIfAbsent(number, _ -> new ArrayList<>()).add(member);
      }
    }
    var fix =
        request.settings().manageGroups()
            ? "The controller manages such a group; see what it has yet to do."
            : "Add that rule to the Nodes' group, or set manage-security-groups = true.";
    blocked.forEach(
        (number, some) -> {
          var from = sources.apply(some.getFirst()).stream().map(Cidr::toString);
          var cause =
              "No security group of %s admits the %s %s %d from %s."
                  .formatted(names(some), what, protocol, number, from.collect(joining(" or ")));
          problems.add(new Problem(Reason.NODE_PORT_BLOCKED, cause, fix));
        });
  }

  private List<Cidr> senders(ListenerKey key, Member member) {
    var features = new Capabilities(cloud.octavia().version(), claim.loadBalancer().provider());
    var clients =
        request.spec().listeners().stream()
            .filter(listener -> listener.key().equals(key))
            .flatMap(listener -> listener.sourceRanges().listed().stream())
            .toList();
    if (features.has(Capabilities.Feature.KEEPS_CLIENT_ADDRESS)) {
      return clients.isEmpty() ? anywhere(member) : clients;
    }
    return subnetOf(member);
  }

  private List<Cidr> subnetOf(Member member) {
    var id = member.subnetId().isEmpty() ? claim.loadBalancer().vipSubnetId() : member.subnetId();
    return cloud
        .subnets()
        .find(id)
        .flatMap(Subnet::range)
        .map(List::of)
        .orElseGet(() -> anywhere(member));
  }

  private static List<Cidr> anywhere(Member member) {
    return List.of(Cidr.everything(Addresses.familyOf(member.address())));
  }

  private static String names(List<Member> members) {
    return Phrases.atMost(NAMES_SHOWN, members.stream().map(Member::name).sorted().toList());
  }
}

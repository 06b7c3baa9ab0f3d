package occm.octavia.inspect;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.octavia.model.observed.ObservedPool;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.Plan;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;

/**
 * One resource on the way from a client to a Node.
 *
 * @param label its address, its port or its Node
 * @param status Octavia's operating status, or empty
 */
public record Hop(
    Kind kind, String id, String label, String status, String detail, List<Hop> next) {
  public enum Kind {
    FLOATING_IP,
    LOAD_BALANCER,
    LISTENER,
    POOL,
    MEMBER
  }

  /** The Service's own part of its load balancer, if it has one. */
  public static Optional<Hop> pathOf(Plan plan) {
    var loadBalancer = plan.target().map(Hop::of);
    var floating =
        plan.target().map(Claim::loadBalancer).flatMap(plan.input().observed()::floatingIpOn);
    return floating.map(ip -> of(ip, loadBalancer.orElseThrow())).or(() -> loadBalancer);
  }

  private static Hop of(FloatingIp ip, Hop next) {
    var detail = ip.tags().contains(Tags.KEEP) ? "kept when the Service goes" : "";
    return new Hop(Kind.FLOATING_IP, ip.id(), ip.floatingIpAddress(), "", detail, List.of(next));
  }

  private static Hop of(Claim claim) {
    var root = claim.loadBalancer();
    var others = claim.otherUsers();
    var detail =
        clauses(
            root.provider() + " " + root.id(),
            root.additionalVips().stream()
                .map(vip -> "also at " + vip.ipAddress())
                .collect(joining(", ")),
            root.tags().contains(Tags.PROTECTED) ? "protected from deletion" : "",
            root.tags().stream()
                .filter(Group::isTag)
                .map(tag -> "for the group " + tag.substring(tag.lastIndexOf('_') + 1))
                .collect(joining(", ")),
            claim.isHost() ? "" : "joined as a guest",
            others.isEmpty() ? "" : "shared with " + String.join(" and ", others));
    var listeners =
        claim.listeners().stream()
            .sorted(
                Comparator.comparingInt(Listener::protocolPort).thenComparing(Listener::protocol))
            .map(listener -> of(listener, claim.poolOf(listener)))
            .toList();
    var status = root.isActive() ? root.operatingStatus() : root.provisioningStatus();
    return new Hop(Kind.LOAD_BALANCER, root.id(), root.vipAddress(), status, detail, listeners);
  }

  private static Hop of(Listener listener, Optional<ObservedPool> pool) {
    var ranges =
        listener.allowedCidrs().isEmpty() ? "anywhere" : String.join(" ", listener.allowedCidrs());
    var detail =
        clauses(
            "from " + ranges,
            String.join(" ", listener.tlsVersions()),
            listener.sniContainerRefs().isEmpty()
                ? ""
                : (listener.sniContainerRefs().size() + 1) + " certificates",
            listener.clientAuthentication().equals("MANDATORY")
                ? "requires client certificates"
                : "",
            listener.insertHeaders().isEmpty()
                ? ""
                : "adds " + String.join(" ", new TreeSet<>(listener.insertHeaders().keySet())),
            listener.connectionLimit() < 0
                ? ""
                : "at most %d connections".formatted(listener.connectionLimit()));
    var label = ListenerKey.labelOf(listener);
    var next = pool.map(Hop::of).stream().toList();
    return new Hop(Kind.LISTENER, listener.id(), label, listener.operatingStatus(), detail, next);
  }

  private static Hop of(ObservedPool observed) {
    var pool = observed.pool();
    var detail =
        clauses(
            pool.lbAlgorithm(),
            pool.tlsEnabled()
                ? pool.caTlsContainerRef().isEmpty()
                    ? "unverified TLS to the members"
                    : "verified TLS to the members, whose certificates must bear the client's SNI name"
                : "",
            pool.sessionPersistence().map(sticky -> "sticky by " + sticky.type()).orElse(""),
            observed.monitor().map(Hop::of).orElse("no health monitor"));
    var members = observed.members().stream().sorted(comparing(Member::name)).map(Hop::of).toList();
    return new Hop(Kind.POOL, pool.id(), pool.protocol(), "", detail, members);
  }

  private static Hop of(Member member) {
    var detail =
        clauses(
            member.address() + " port " + member.protocolPort(),
            member.monitorPort() == 0 ? "" : "probed on " + member.monitorPort(),
            member.weight() == 1 ? "" : "weight " + member.weight(),
            member.backup() ? "backup" : "",
            member.adminStateUp() ? "" : "disabled");
    return new Hop(
        Kind.MEMBER, member.id(), member.name(), member.operatingStatus(), detail, List.of());
  }

  private static String clauses(String... all) {
    return Stream.of(all).filter(clause -> !clause.isEmpty()).collect(joining(", "));
  }

  private static String of(Monitor monitor) {
    var path = monitor.urlPath().isEmpty() ? "" : " of " + monitor.urlPath();
    return "%s probe%s every %d s".formatted(monitor.type(), path, monitor.delay());
  }
}

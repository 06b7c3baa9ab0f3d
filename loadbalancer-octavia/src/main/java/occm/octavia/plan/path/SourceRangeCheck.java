package occm.octavia.plan.path;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.net.Cidr;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.spec.Cluster;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.SourceRanges;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.placement.RangeVerdict;
import occm.octavia.plan.placement.Senders;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;

/** Checks that source ranges are enforced. Ready, the commands and policies use the verdict. */
public record SourceRangeCheck(PlanInput input, Placement placement) {
  private static final int FIRST_PEER_PORT = 1025;

  // A new listener gets the highest peer port so far plus one, and no Octavia call shows the port.
  private static final int LEAST_PEER_PORTS = 32;

  public RangeVerdict judge() {
    var verdict = judge(isAboutToOpen());
    // A server that has gone since the last drift check must not count against the ranges.
    return verdict.isClean() ? verdict : judge(true);
  }

  /** The sources that another Service's listener on the owner's load balancer admits. */
  public SourceRanges admittedBy(Listener listener, Cluster.Peer peer) {
    var key = ListenerKey.of(listener);
    Stream<Cidr> sources = Stream.empty();
    if (listenersEnforce() && !isPeerPort(key, listenersAfterwards())) {
      sources = listener.allowedCidrs().stream().flatMap(text -> Cidr.parse(text).stream());
    } else if (groupsEnforce()
        && peer.failure()
            .filter(Reason.LOAD_BALANCER_SOURCE_RANGES_IGNORED.toString()::equals)
            .isEmpty()) {
      var probes = new Senders(input, placement).of(input.members().families());
      sources =
          firewalls(true).named(input.names().of(peer.owner()).securityGroup()).stream()
              .flatMap(group -> group.securityGroupRules().stream())
              .map(SecurityGroup.Rule::source)
              .filter(source -> !probes.contains(source));
    }
    return new SourceRanges(sources.toList());
  }

  private RangeVerdict judge(boolean fresh) {
    var restricted = input.spec().restrictedListeners();
    var neighbours = new SharedPortCheck(input, placement);
    var clash =
        neighbours.applies() ? neighbours.find(firewalls(fresh)) : SharedPortCheck.Clash.NONE;
    var leaks = FirewallCheck.Leaks.NONE;
    var unenforced = Optional.<Problem>empty();
    if (!restricted.isEmpty() && groupsEnforce()) {
      leaks = new FirewallCheck(input, placement, firewalls(fresh)).find(restricted);
      unenforced = leaks.problem();
    } else if (!restricted.isEmpty()) {
      unenforced = ofProvider().or(() -> ofPeerPorts(restricted));
    }
    var peerPort = opensAnothersPeerPort();
    return new RangeVerdict(
        unenforced,
        input.settings().allowUnenforcedRanges() ? Set.of() : leaks.withheld(),
        clash.problem().or(() -> peerPort),
        clash.nodes(),
        clash.blocks() || peerPort.isPresent(),
        neighbours.applies()
            || (!restricted.isEmpty() && groupsEnforce() && input.members().arePods()));
  }

  static Problem unenforced(String cause, String fix) {
    return new Problem(
        Reason.LOAD_BALANCER_SOURCE_RANGES_IGNORED,
        cause,
        fix + " Nothing new is opened until then, unless allow-unenforced-source-ranges is true.");
  }

  /** A load balancer whose provider is not known yet is created without listeners. */
  private Optional<Problem> ofProvider() {
    if (listenersEnforce() || (input.provider().isEmpty() && input.can(Feature.ALLOWED_CIDRS))) {
      return Optional.empty();
    }
    if (input.can(Feature.ALLOWED_CIDRS)) {
      return Optional.of(
          unenforced(
              input.capabilities() + " may accept the source ranges and yet ignore them.",
              "If it enforces them, add %s to source-range-providers in cloud.conf. Or remove the ranges."
                  .formatted(input.provider())));
    }
    return Optional.of(
        unenforced(
            input.capabilities() + " cannot enforce the source ranges.",
            (input.can(Feature.KEEPS_CLIENT_ADDRESS)
                    ? "Set manage-security-groups = true"
                    : "Upgrade it to 2.12")
                + ", or remove the ranges."));
  }

  private Optional<Problem> ofPeerPorts(List<ListenerSpec> restricted) {
    int listeners = listenersAfterwards();
    return restricted.stream()
        .map(ListenerSpec::key)
        .filter(key -> isPeerPort(key, listeners))
        .findFirst()
        .map(
            key ->
                unenforced(
                    "An amphora opens ports from %d up to everyone, for HAProxy's peers, so the source ranges cannot hold on %s."
                        .formatted(FIRST_PEER_PORT, key),
                    "Use a port below %d or above %d, or remove the ranges."
                        .formatted(FIRST_PEER_PORT, lastPeerPort(listeners))));
  }

  private Optional<Problem> opensAnothersPeerPort() {
    int before = input.staying().map(claim -> claim.observed().listeners().size()).orElse(0);
    for (var other : input.staying().map(Claim::otherListeners).orElse(List.of())) {
      var key = ListenerKey.of(other);
      boolean restricted = other.allowedCidrs().stream().anyMatch(range -> !range.endsWith("/0"));
      if (restricted && !isPeerPort(key, before) && isPeerPort(key, listenersAfterwards())) {
        return Optional.of(
            new Problem(
                Reason.LOAD_BALANCER_WOULD_OPEN_ANOTHER,
                "With so many listeners the amphora could open %s to everyone, for HAProxy's peers, and another Service has source ranges there."
                    .formatted(key),
                "Use fewer ports, or a load balancer of the Service's own."));
      }
    }
    return Optional.empty();
  }

  private boolean isPeerPort(ListenerKey key, int listeners) {
    return input.can(Feature.OPEN_PEER_PORTS)
        && key.protocol() == ListenerKey.IpProtocol.TCP
        && key.port() >= FIRST_PEER_PORT
        && key.port() <= lastPeerPort(listeners);
  }

  /** Leaves room for each listener to be replaced once. */
  private static int lastPeerPort(int listeners) {
    return FIRST_PEER_PORT - 1 + Math.max(LEAST_PEER_PORTS, 2 * listeners);
  }

  private int listenersAfterwards() {
    return input.listeners().size()
        + input.staying().map(claim -> claim.otherListeners().size()).orElse(0);
  }

  private boolean listenersEnforce() {
    return input.can(Feature.ALLOWED_CIDRS)
        && (input.can(Feature.ENFORCES_ALLOWED_CIDRS)
            || input.settings().rangeEnforcers().stream()
                .anyMatch(input.provider()::equalsIgnoreCase));
  }

  private boolean groupsEnforce() {
    return input.can(Feature.KEEPS_CLIENT_ADDRESS) && input.settings().manageGroups();
  }

  private boolean isAboutToOpen() {
    return !input.status().isPublished()
        || input.listeners().stream()
            .anyMatch(spec -> input.staying().flatMap(one -> one.listenerOn(spec.key())).isEmpty());
  }

  private Firewalls firewalls(boolean fresh) {
    return input.ask(new Lookup.NodeFirewalls(fresh));
  }
}

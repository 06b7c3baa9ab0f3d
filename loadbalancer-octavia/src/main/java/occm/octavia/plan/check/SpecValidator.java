package occm.octavia.plan.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities;
import occm.octavia.model.Capabilities.Feature;
import occm.octavia.model.spec.ListenerKey.IpProtocol;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.SourceRanges;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.InvitationValidator;
import occm.octavia.plan.placement.Placement;
import occm.octavia.plan.pool.PoolFields;

/** Finds settings that this cloud cannot apply, or that will not work as the user expects. */
public record SpecValidator(PlanInput input, Placement placement) {
  /** SSH, etcd, the API server and the kubelet. */
  private static final Set<Integer> PORTS_OF_NODES = Set.of(22, 2379, 2380, 6443, 10_250, 10_255);

  public void check(Draft draft) {
    var spec = input.spec();
    spec.listeners().stream()
        .map(ListenerSpec::sourceRanges)
        .distinct()
        .forEach(ranges -> checkFamilies(ranges, draft));
    placement.ranges().unenforced().ifPresent(draft::unapplied);
    placement.ranges().opensAnother().ifPresent(draft::unapplied);
    placement.refusedPods().problem().ifPresent(draft::unapplied);
    podPortOfNodes().ifPresent(draft.errors::add);
    input.request().misspeltRestriction().ifPresent(draft::unapplied);
    new InvitationValidator(input).ofSettledGuest().ifPresent(draft.warnings::add);
    checkIgnored(draft);
    tcpOnlyWarning(spec.listeners()).ifPresent(draft.warnings::add);
  }

  /** Present if going back to upstream's controller would break the UDP or SCTP ports. */
  public static Optional<Problem> tcpOnlyWarning(List<ListenerSpec> listeners) {
    if (listeners.stream()
        .allMatch(
            listener ->
                listener.key().protocol() == IpProtocol.TCP
                    || listener.upstreamHandling().isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            Reason.LOAD_BALANCER_TCP_ONLY_SETTING,
            "TLS, X-Forwarded-For and PROXY apply to TCP ports only. Upstream's controller applies them to UDP and SCTP ports too, which stops those from working.",
            "Before going back to it, move those ports to a Service without these settings."));
  }

  /** A security group opens a pod's port on the Node too, as it cannot tell the two apart. */
  private Optional<Problem> podPortOfNodes() {
    return input.listeners().stream()
        .filter(listener -> input.settings().manageGroups() && input.members().arePods())
        .flatMap(
            listener ->
                Stream.concat(
                    Stream.of(listener.pool().probedPort()),
                    listener.pool().memberPorts().stream()
                        .filter(_ -> listener.key().protocol() == IpProtocol.TCP)))
        .filter(PORTS_OF_NODES::contains)
        .findFirst()
        .map(
            port ->
                new Problem(
                    Reason.INVALID_SETTING,
                    "The pods listen on port %d, and the security group would open that port of their Nodes too."
                        .formatted(port),
                    "Have them listen on another port, or remove the annotation members."));
  }

  private void checkFamilies(SourceRanges ranges, Draft draft) {
    var families = input.spec().vipFamilies();
    var closed = families.stream().filter(family -> ranges.of(List.of(family)).isEmpty()).toList();
    if (closed.isEmpty()) {
      return;
    }
    var cause =
        "The source ranges %s admit no %s client".formatted(ranges.listed(), closed.getFirst());
    // Octavia would read an empty list of ranges as "everyone".
    if (closed.equals(families)) {
      draft.errors.add(
          new Problem(
              Reason.INVALID_SETTING,
              cause + ", which is all that this load balancer has.",
              "Add a range of that family."));
    } else {
      draft.warnings.add(
          new Problem(
              Reason.LOAD_BALANCER_FAMILY_CLOSED,
              cause + ", so nobody can reach that address.",
              "Add a range of that family, if somebody should."));
    }
  }

  private void checkIgnored(Draft draft) {
    var offer = input.spec().offer();
    var ignore = new Ignored(input.capabilities(), draft);
    if (!offer.zone().equals(input.zone())) {
      ignore.add(
          Reason.LOAD_BALANCER_AVAILABILITY_ZONES_IGNORED,
          "availability zones",
          "availability-zone");
    }
    if (!offer.flavorId().equals(input.flavorId())) {
      ignore.add(Reason.LOAD_BALANCER_FLAVOR_IGNORED, "flavors", "flavor-id");
    }
    for (var listener : input.listeners()) {
      if (!input.can(Feature.TIMEOUTS) && listener.tuning().timeouts().annotated()) {
        ignore.add(
            Reason.LOAD_BALANCER_TIMEOUTS_IGNORED, "listener timeouts", "the timeout annotations");
      }
      if (!input.can(Feature.CONNECTION_LIMIT) && listener.tuning().connectionLimit() >= 0) {
        ignore.add(
            Reason.LOAD_BALANCER_CONNECTION_LIMIT_IGNORED, "connection limit", "connection-limit");
      }
      if (listener.pool().sticky()
          && !input.can(Feature.AFFINITY)
          && !new PoolFields(input).takesAffinityTimeout(listener)) {
        var feature = "session affinity for " + listener.poolProtocol();
        ignore.add(Reason.LOAD_BALANCER_AFFINITY_IGNORED, feature, "spec.sessionAffinity");
      }
    }
    if (!input.hasTags() && !input.spec().appliedTags().isEmpty()) {
      ignore.add(Reason.LOAD_BALANCER_TAGS_IGNORED, "tags", "the tag annotations");
    }
  }

  private record Ignored(Capabilities cloud, Draft draft) {
    void add(Reason reason, String feature, String setting) {
      draft.unapplied(
          new Problem(reason, cloud + " has no " + feature + ".", "Remove " + setting + "."));
    }
  }
}

package occm.octavia.plan;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.octavia.naming.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.settings.StateAnnotation;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Pool;

/** Works out a resource's tags. Those that someone else added stay. */
record TagEditor(PlanInput situation) {
  private static final String LOAD_BALANCER = "load-balancer:";
  private static final String LISTENER = "listener:";
  private static final String POOL = "pool:";

  List<String> ofNewLoadBalancer() {
    return ofNew(situation.settings().vip().tags());
  }

  List<String> ofNewListener() {
    return ofNew(situation.settings().listeners().tags());
  }

  List<String> ofLoadBalancer(Claim claim) {
    var tags = claim.loadBalancer().tags();
    return claim.isOwner()
        ? withUsers(
            withOwnership(tags, claim, true), LOAD_BALANCER, situation.settings().vip().tags())
        : withOwnership(tags, claim, false);
  }

  List<String> ofListener(Listener listener, Claim claim, boolean mayStamp) {
    return withUsers(
        withOwnership(listener.tags(), claim, mayStamp),
        LISTENER,
        situation.settings().listeners().tags());
  }

  List<String> ofPool(Pool pool) {
    return withUsers(pool.tags(), POOL, situation.settings().pools().tags());
  }

  /** What is inherited stays unstamped unless asked, so that a handover writes nothing. */
  boolean wantsStamps(List<String> tags, Claim claim) {
    return Tags.isStamped(tags)
        || situation.subject().clusterSettings().tagInherited()
        || situation.settings().control().adopt().equals(claim.id());
  }

  /** Lists a tag from before it is applied until after it is removed. */
  void noteAppliedTags(Draft draft) {
    var settings = situation.settings();
    var applied = new TreeSet<>(draft.ingress.isPresent() ? List.of() : applied());
    Map.of(
            LOAD_BALANCER,
            settings.vip().tags(),
            LISTENER,
            settings.listeners().tags(),
            POOL,
            settings.pools().tags())
        .forEach((kind, tags) -> tags.forEach(tag -> applied.add(kind + tag)));
    draft.note(
        StateAnnotation.APPLIED_TAGS,
        applied.isEmpty()
            ? ""
            : StateAnnotation.signed(situation.service(), String.join(",", applied)));
  }

  private List<String> ofNew(List<String> users) {
    var names = situation.names();
    return situation.hasTags()
        ? Stream.of(List.of(names.loadBalancer()), names.stamps(), users)
            .flatMap(List::stream)
            .toList()
        : List.of();
  }

  private List<String> withOwnership(List<String> tags, Claim claim, boolean mayStamp) {
    if (!situation.hasTags()) {
      return tags;
    }
    var named =
        Tags.edit(tags, claim.ownNames()::contains, List.of(situation.names().loadBalancer()));
    return mayStamp && wantsStamps(tags, claim)
        ? Tags.edit(named, Tags::isStamp, situation.names().stamps())
        : named;
  }

  private List<String> withUsers(List<String> tags, String kind, List<String> wanted) {
    var applied = applied();
    return situation.hasTags()
        ? Tags.edit(tags, tag -> applied.contains(kind + tag) && !Tags.isReserved(tag), wanted)
        : tags;
  }

  private List<String> applied() {
    return StateAnnotation.APPLIED_TAGS
        .signedOn(situation.service())
        .map(text -> List.of(text.split(",")))
        .orElse(List.of());
  }
}

package occm.octavia.plan;

import java.util.List;
import java.util.TreeSet;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.Pool;

/** Works out a resource's tags. Those that someone else added stay. */
record TagEditor(PlanInput input) {
  // In applied-tags, these say which kind of resource a tag was put on.
  private static final String LOAD_BALANCER = "load-balancer:";
  private static final String LISTENER = "listener:";
  private static final String POOL = "pool:";

  List<String> ofNewLoadBalancer() {
    return ofNew(input.spec().tags().loadBalancer());
  }

  List<String> ofNewListener() {
    return ofNew(input.spec().tags().listeners());
  }

  List<String> ofNewPool() {
    return withUserTags(List.of(), POOL, input.spec().tags().pools());
  }

  List<String> ofLoadBalancer(Claim claim) {
    var tags = withOwnTags(claim.loadBalancer().tags(), claim, claim.isHost());
    return claim.isHost()
        ? withUserTags(tags, LOAD_BALANCER, input.spec().tags().loadBalancer())
        : tags;
  }

  List<String> ofListener(Listener listener, Claim claim, boolean mayAddOwnership) {
    var tags = withOwnTags(listener.tags(), claim, mayAddOwnership);
    return withUserTags(tags, LISTENER, input.spec().tags().listeners());
  }

  List<String> ofPool(Pool pool) {
    return withUserTags(pool.tags(), POOL, input.spec().tags().pools());
  }

  /** Inherited resources get them only if the user asks, so that a handover writes nothing. */
  boolean wantsOwnershipTags(List<String> tags, Claim claim) {
    return Tags.hasOwnership(tags)
        || input.settings().tagInherited()
        || input.spec().target().adopt().equals(claim.id());
  }

  /** Adds no step if the tags are right, or if this Neutron cannot tag floating IPs. */
  void retag(Draft draft, FloatingIp ip, List<String> tags) {
    if (input.observed().taggableFloatingIps() && !tags.equals(ip.tags())) {
      draft.add(new FloatingIpAction.Retag(ip, tags));
    }
  }

  /** {@code applied-tags} lists a tag from before it is added until after it is removed. */
  void saveAppliedTags(Draft draft) {
    var wanted = input.spec().tags();
    var applied = new TreeSet<>(draft.addresses.isEmpty() ? applied() : List.of());
    wanted.loadBalancer().forEach(tag -> applied.add(LOAD_BALANCER + tag));
    wanted.listeners().forEach(tag -> applied.add(LISTENER + tag));
    wanted.pools().forEach(tag -> applied.add(POOL + tag));
    draft.annotations.put(StateAnnotation.APPLIED_TAGS, input.saved().sign(applied));
  }

  private List<String> ofNew(List<String> userTags) {
    var own = Tags.add(List.of(input.names().loadBalancer()), input.names().ownershipTags());
    return input.hasTags() ? Tags.add(own, userTags) : List.of();
  }

  private List<String> withOwnTags(List<String> tags, Claim claim, boolean mayAddOwnership) {
    if (!input.hasTags()) {
      return tags;
    }
    var named = Tags.edit(tags, claim.ownNames()::contains, List.of(input.names().loadBalancer()));
    return mayAddOwnership && wantsOwnershipTags(tags, claim)
        ? input.names().withOwnershipTags(named)
        : named;
  }

  private List<String> withUserTags(List<String> tags, String kind, List<String> wanted) {
    var applied = applied();
    return input.hasTags()
        ? Tags.edit(tags, tag -> applied.contains(kind + tag) && !Tags.isReserved(tag), wanted)
        : tags;
  }

  private List<String> applied() {
    return input.saved().list(StateAnnotation.APPLIED_TAGS);
  }
}

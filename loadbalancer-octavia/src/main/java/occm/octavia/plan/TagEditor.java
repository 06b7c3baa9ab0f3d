package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.octavia.model.Capabilities;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.Group;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.PoolSpec;
import occm.octavia.model.StateAnnotation;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** Works out a resource's tags. Those that someone else added stay. */
record TagEditor(PlanInput input) {
  private static final String OWN_PROVIDER = Tags.marking("provider");

  List<String> ofNewLoadBalancer() {
    return withOptions(
        ofNew(input.spec().tags()), input.spec().options().providerAnnotated(), Stream.empty());
  }

  List<String> ofNewListener(ListenerSpec spec) {
    return ofNew(spec.tags());
  }

  List<String> ofLoadBalancer(Claim claim) {
    var tags = withOwnTags(claim.loadBalancer().tags(), claim, claim.isHost());
    // Once the annotation has gone, only the mark tells a provider that it chose from one that
    // cloud.conf chose.
    boolean ownProvider =
        Capabilities.isSameProvider(input.provider(), input.spec().provider())
            ? input.spec().options().providerAnnotated()
            : hasOwnProvider(claim.loadBalancer());
    return claim.isHost()
        ? withOptions(
            withUserTags(tags, Tags.ON_LOAD_BALANCER, input.spec().tags()),
            ownProvider,
            claim.otherListeners().stream().flatMap(listener -> listener.tags().stream()))
        : tags;
  }

  List<String> ofListener(
      Listener listener, ListenerSpec spec, Claim claim, boolean mayAddOwnership) {
    return withUserTags(
        withOwnTags(listener.tags(), claim, mayAddOwnership), Tags.ON_LISTENER, spec.tags());
  }

  List<String> ofPool(List<String> tags, PoolSpec spec) {
    return withUserTags(tags, Tags.ON_POOL, spec.tags());
  }

  /** Whether the annotation {@code lb-provider} chose its provider. */
  static boolean hasOwnProvider(LoadBalancer root) {
    return root.tags().contains(OWN_PROVIDER);
  }

  /** Inherited resources get them only if the user asks, so that a handover writes nothing. */
  boolean wantsOwnershipTags(List<String> tags, Claim claim) {
    return Tags.hasOwnership(tags)
        || input.settings().tagInherited()
        || input.spec().options().deletionProtection()
        || input.group().isPresent()
        || input.spec().members().arePods()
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

    var applied = new TreeSet<>(draft.addresses.isEmpty() ? applied() : List.of());
    applied.addAll(input.spec().appliedTags());
    draft.annotations.put(StateAnnotation.APPLIED_TAGS, input.saved().sign(applied));
  }

  private List<String> ofNew(List<String> userTags) {
    var own = Tags.add(List.of(input.names().loadBalancer()), input.names().ownershipTags());
    return input.hasTags() ? Tags.add(own, userTags) : List.of();
  }

  /** A group's tag stays for as long as a guest's listener has it. */
  private List<String> withOptions(
      List<String> tags, boolean ownProvider, Stream<String> ofGuests) {
    var wanted =
        new ArrayList<>(ofGuests.filter(tag -> Group.isTag(tag) && tags.contains(tag)).toList());
    input.ownGroup().map(Group::tag).ifPresent(wanted::add);
    if (input.spec().options().deletionProtection()) {
      wanted.add(Tags.PROTECTED);
    }
    if (ownProvider) {
      wanted.add(OWN_PROVIDER);
    }
    return input.hasTags()
        ? Tags.edit(
            tags,
            tag -> tag.equals(Tags.PROTECTED) || tag.equals(OWN_PROVIDER) || Group.isTag(tag),
            wanted)
        : tags;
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

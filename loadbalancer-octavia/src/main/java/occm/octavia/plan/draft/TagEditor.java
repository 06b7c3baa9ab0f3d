package occm.octavia.plan.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.Capabilities;
import occm.octavia.model.spec.Group;
import occm.octavia.model.spec.Invitation;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Evidence;
import occm.openstack.network.FloatingIp;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** Works out a resource's tags, and keeps the tags that someone else added. */
public record TagEditor(PlanInput input) {
  private static final String OWN_PROVIDER = Tags.marking("provider");

  public List<String> ofNewLoadBalancer() {
    return withOptions(
        ofNew(input.options().tags()), input.spec().offer().annotated(), Stream.empty());
  }

  public List<String> ofNewListener(ListenerSpec spec) {
    return ofNew(spec.tuning().tags());
  }

  public List<String> ofLoadBalancer(Claim claim) {
    var tags = withOwnTags(withoutSpentMarks(claim), claim, claim.isHost());
    // Without the annotation, only this tag shows that cloud.conf did not choose the provider.
    boolean ownProvider =
        Capabilities.isSameProvider(input.provider(), input.spec().provider())
            ? input.spec().offer().annotated()
            : hasOwnProvider(claim.loadBalancer());
    return claim.isHost()
        ? withOptions(
            withUserTags(tags, Tags.ON_LOAD_BALANCER, input.options().tags()),
            ownProvider,
            groupTagsOfGuests(claim))
        : withWishes(tags, claim);
  }

  /** A guest from another namespace cannot keep or protect the load balancer. */
  public List<String> withWishes(List<String> tags, Claim claim) {
    var owner = input.owner();
    var wanted = new ArrayList<String>();
    if (input.ownGroup().filter(claim::isOf).isPresent()) {
      wanted.add(input.vip().floating().keep() ? Tags.wishOf(owner, Tags.KEEP) : "");
      wanted.add(input.options().deletionProtection() ? Tags.wishOf(owner, Tags.PROTECTED) : "");
      wanted.removeIf(String::isEmpty);
    }
    return Tags.edit(tags, tag -> Tags.isWish(tag) && tag.endsWith(owner.uid()), wanted);
  }

  public List<String> ofListener(
      Listener listener, ListenerSpec spec, Claim claim, boolean mayAddOwnership) {
    return withUserTags(
        withOwnTags(listener.tags(), claim, mayAddOwnership),
        Tags.ON_LISTENER,
        spec.tuning().tags());
  }

  public List<String> ofPool(List<String> tags, PoolSpec spec) {
    return withUserTags(tags, Tags.ON_POOL, spec.tags());
  }

  /** Whether the annotation {@code lb-provider} chose the load balancer's provider. */
  public static boolean hasOwnProvider(LoadBalancer root) {
    return root.tags().contains(OWN_PROVIDER);
  }

  /** Inherited resources are tagged only if the user asks, so a handover writes nothing. */
  public boolean wantsOwnershipTags(List<String> tags, Claim claim) {
    return Tags.hasOwnership(tags)
        || input.settings().tagInherited()
        || input.options().deletionProtection()
        || input.group().isPresent()
        || input.members().arePods()
        || input.spec().target().adopt().equals(claim.id())
        || claim.isProvedBy(Evidence.ADOPTED)
        // The members may be the only proof, and the last of them are about to go.
        || (input.members().endpoints().isEmpty() && !claim.members().isEmpty());
  }

  /** Adds no step if the tags are right, or if this Neutron cannot tag floating IPs. */
  public void retag(Draft draft, FloatingIp ip, List<String> tags) {
    if (input.observed().taggableFloatingIps() && !tags.equals(ip.tags())) {
      draft.add(new FloatingIpAction.Retag(ip, tags));
    }
  }

  /** {@code applied-tags} lists a tag from before it is added until after it is removed. */
  public void saveAppliedTags(Draft draft) {

    var applied = new TreeSet<>(draft.addresses.isEmpty() ? applied() : List.of());
    applied.addAll(input.spec().appliedTags());
    draft.save(input.saved().toNoteTags(applied));
  }

  /** The operator's adoption tag is needed until the listeners have the owner's tags. */
  private List<String> withoutSpentMarks(Claim claim) {
    var tags = claim.tags();
    if ((claim.isGuest() && claim.isProvedBy(Evidence.ADOPTED))
        || claim.listeners().stream()
            .anyMatch(
                listener -> Tags.namesAnotherCluster(listener.tags(), input.names().clusterId()))) {
      return tags;
    }
    boolean takesOver = claim.isHost() && Tags.isProtectedAndUnused(claim.loadBalancer());
    var mark = Tags.adoptionBy(input.owner());
    var unmarked =
        Tags.edit(tags, tag -> tag.equals(mark) || (takesOver && Tags.isWish(tag)), List.of());
    return claim.isHost() ? Tags.withInvitation(unmarked, Invitation.NOBODY) : unmarked;
  }

  private List<String> ofNew(List<String> userTags) {
    var own = Tags.add(List.of(input.names().loadBalancer()), input.names().ownershipTags());
    return input.hasTags() ? Tags.add(own, userTags) : List.of();
  }

  /** Also checks the Services, since a guest briefly has no listener during a replacement. */
  private Stream<String> groupTagsOfGuests(Claim claim) {
    var guests =
        claim.otherUsers().stream()
            .flatMap(user -> input.request().peerWith(List.of(user)).stream());
    return Stream.concat(
        claim.otherListeners().stream().flatMap(listener -> listener.tags().stream()),
        guests.flatMap(peer -> peer.group().stream()).map(Group::tag));
  }

  /** A group's tag stays for as long as a guest is in the group. */
  private List<String> withOptions(
      List<String> tags, boolean ownProvider, Stream<String> ofGuests) {
    var wanted =
        new ArrayList<>(ofGuests.filter(tag -> Group.isTag(tag) && tags.contains(tag)).toList());
    input.ownGroup().map(Group::tag).ifPresent(wanted::add);
    if (input.options().deletionProtection()) {
      wanted.add(Tags.PROTECTED);
    }
    if (ownProvider) {
      wanted.add(OWN_PROVIDER);
    }
    Predicate<String> isOption =
        tag -> tag.equals(Tags.PROTECTED) || tag.equals(OWN_PROVIDER) || Group.isTag(tag);
    return input.hasTags() ? Tags.edit(tags, isOption, wanted) : tags;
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
    return input.saved().appliedTags();
  }
}

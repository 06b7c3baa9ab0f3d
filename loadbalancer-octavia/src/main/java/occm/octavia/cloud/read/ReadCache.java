package occm.octavia.cloud.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occm.octavia.cloud.Cloud;
import occm.octavia.cloud.read.ReadStore.Entry;
import occm.octavia.model.observed.Read;
import occm.octavia.model.observed.Read.Part;
import occm.octavia.model.step.Action;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.openstack.barbican.Barbican;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.network.SecurityGroup;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

/**
 * One owner's reads. The load balancer itself is read in every reconcile. All else is taken from an
 * earlier read, until a drift check, a failure, a write that changes it, or a stamp on the load
 * balancer that no write of ours explains.
 */
public final class ReadCache implements CloudReads {
  /** A drift check's lists, which began at this tick. */
  public record Listing(CloudReads reads, long at) {}

  private final FreshReads cloud;
  private final ReadStore store;
  private final Map<Read, Entry> own = new HashMap<>();
  private long validFrom;

  // These last for one reconcile.
  private final Map<Read, Entry> used = new HashMap<>();
  private final Map<Object, List<LoadBalancer>> searches = new HashMap<>();
  private final Map<String, ReadStore.Children> seen = new HashMap<>();
  private final Set<Read> outdated = new HashSet<>();
  private Supplier<Optional<Listing>> listing = Optional::empty;
  private Optional<Listing> onlyListed = Optional.empty();
  private long began;

  public ReadCache(Cloud cloud, ReadStore store) {
    this.cloud = new FreshReads(cloud);
    this.store = store;
  }

  /** Begins a reconcile, in which the drift check's lists renew what that check has ended. */
  public void begin(Supplier<Optional<Listing>> lists) {
    end();
    seen.clear();
    listing = lists;
    began = store.tick();
  }

  /** The same, but even the load balancer comes from the lists, so nothing may be written. */
  public void beginFrom(Listing lists) {
    begin(() -> Optional.of(lists));
    onlyListed = Optional.of(lists);
  }

  public void end() {
    own.keySet().removeIf(read -> !used.isEmpty() && !used.containsKey(read));
    Stream.of(used.keySet(), searches.keySet(), outdated).forEach(Set::clear);
    listing = Optional::empty;
    onlyListed = Optional.empty();
  }

  /** Makes the next plan read everything. */
  public void distrust() {
    validFrom = store.tick();
  }

  /** For an owner that has gone. */
  public void forget() {
    store.forget(seen.keySet());
  }

  /** Whether this reconcile has taken any of these from before it began. */
  public boolean isOld(Predicate<Read> needed) {
    return used.entrySet().stream()
        .anyMatch(one -> one.getValue().at() < began && needed.test(one.getKey()));
  }

  /** Whether any owner has written to one of the load balancers since this reconcile began. */
  public boolean isOvertaken() {
    return seen.values().stream()
        .anyMatch(known -> Math.max(known.writtenAt, known.floatingIpWrittenAt) > began);
  }

  /** Makes the next plan read these afresh. Returns whether any was old. */
  public boolean renew(Predicate<Read> needed) {
    return drop((read, at) -> at < began && needed.test(read));
  }

  /**
   * The same for the children that were read before a write of ours, which hides others' stamps,
   * and for the floating IP, without which the edit would not serve.
   */
  public boolean renewAfterEdits() {
    long edited = seen.values().stream().mapToLong(children -> children.editedAt).max().orElse(0);
    // One list is enough to show a floating IP, and a guest finds its host's only by the port.
    Predicate<Read> byPort =
        read ->
            read.part() == Part.FLOATING_IPS && read.id().startsWith(FloatingIps.Filter.PORT + " ");
    Predicate<Read> ofAddress =
        used.keySet().stream().anyMatch(byPort) ? byPort : read -> read.part() == Part.FLOATING_IPS;
    return drop(
        (read, at) ->
            at < Math.min(edited, began) && (read.isOfChildren() || ofAddress.test(read)));
  }

  /** Call it for every step that was sent, whatever the answer was. */
  public void sent(Action action, boolean accepted) {
    long now = store.tick();
    used.keySet().removeIf(read -> read.isChangedBy(action));
    own.replaceAll((read, entry) -> read.isChangedBy(action) ? new Entry(now, null) : entry);
    if (action instanceof FloatingIpAction) {
      seen.values().forEach(children -> children.floatingIpWrittenAt = now);
    } else if (action instanceof OctaviaAction.Write write
        && write.loadBalancer() instanceof Ref.Existing(var id)) {
      if (accepted) {
        store.of(id).wrote(write, now);
      } else {
        store.of(id).changedAt = now;
      }
    }
  }

  @Override
  public Optional<LoadBalancer> loadBalancer(String id) {
    return search(id, reads -> reads.loadBalancer(id).stream().toList()).stream().findFirst();
  }

  @Override
  public List<LoadBalancer> taggedWithAny(List<String> tags) {
    return search(tags, reads -> reads.taggedWithAny(tags));
  }

  @Override
  public List<LoadBalancer> named(String name) {
    var read = new Read(Part.NAME, name);
    Supplier<List<LoadBalancer>> found = () -> search(read, reads -> reads.named(name));
    boolean exists =
        get(
            read,
            Optional.empty(),
            reads -> !(reads.equals(cloud) ? found.get() : reads.named(name)).isEmpty());
    return exists ? found.get() : List.of();
  }

  @Override
  public List<Listener> listenersOn(LoadBalancer root) {
    return get(
        new Read(Part.LISTENERS, root.id()), Optional.of(root), reads -> reads.listenersOn(root));
  }

  @Override
  public List<Pool> poolsOn(LoadBalancer root) {
    return get(
        new Read(Part.POOLS, root.id()),
        Optional.of(root),
        reads -> {
          var pools = reads.poolsOn(root);
          var ids = pools.stream().flatMap(pool -> Stream.of(pool.id(), pool.healthmonitorId()));
          store.of(root.id()).keepOnly(Stream.concat(Stream.of(root.id()), ids).collect(toSet()));
          return pools;
        });
  }

  @Override
  public Optional<Monitor> monitorOf(Pool pool, LoadBalancer root) {
    return pool.healthmonitorId().isEmpty()
        ? Optional.empty()
        : get(
            new Read(Part.MONITOR, pool.healthmonitorId()),
            Optional.of(root),
            reads -> reads.monitorOf(pool, root));
  }

  /** Members outlast a drift check, since the list of pools shows any that came or went. */
  @Override
  @SuppressWarnings("unchecked")
  public List<Member> membersOf(Pool pool, LoadBalancer root) {
    var read = new Read(Part.MEMBERS, pool.id());
    if (!used.containsKey(read)) {
      var children = store.of(root.id());
      var known = children.get(read);
      long listedAt = requireNonNull(used.get(new Read(Part.POOLS, root.id()))).at();
      if (known.value() instanceof PackedMembers kept
          && known.at() >= Math.max(validFrom, children.changedAt)
          && !outdated.contains(read)
          && (listedAt < known.at() || kept.checksum.equals(pool.members()))) {
        used.put(read, new Entry(known.at(), kept.unpack()));
      } else {
        long at = store.tick();
        var members =
            listedAt > began
                ? cloud.membersOf(pool, root)
                : cloud.cloud().octavia().members(pool.id());
        var packed = new PackedMembers(members);
        children.put(read, new Entry(at, packed));
        used.put(read, new Entry(at, packed.unpackWithIdsOf(members)));
      }
    }
    return (List<Member>) requireNonNull(requireNonNull(used.get(read)).value());
  }

  @Override
  public List<FloatingIp> floatingIps(FloatingIps.Filter filter, List<String> values) {
    return values.isEmpty()
        ? List.of()
        : get(
            new Read(Part.FLOATING_IPS, filter + " " + values),
            Optional.empty(),
            reads -> reads.floatingIps(filter, values));
  }

  @Override
  public List<SecurityGroup> groupsNamed(String name) {
    return get(
        new Read(Part.SECURITY_GROUPS, name), Optional.empty(), reads -> reads.groupsNamed(name));
  }

  @Override
  public List<SecurityGroup> groups() {
    return get(new Read(Part.SECURITY_GROUPS, ""), Optional.empty(), CloudReads::groups);
  }

  @Override
  public Barbican.Listing certificates(String prefix) {
    return get(
        new Read(Part.CERTIFICATES, prefix), Optional.empty(), reads -> reads.certificates(prefix));
  }

  @Override
  public List<SecurityGroup> groupsAtHand() {
    return onlyListed.map(lists -> lists.reads().groupsAtHand()).orElse(List.of());
  }

  private List<LoadBalancer> search(Object filter, Function<CloudReads, List<LoadBalancer>> call) {
    return searches.computeIfAbsent(
        filter,
        _ -> {
          long at = onlyListed.map(Listing::at).orElseGet(store::tick);
          var roots = call.apply(onlyListed.map(Listing::reads).orElse(cloud));
          roots.forEach(root -> seen.computeIfAbsent(root.id(), store::of).saw(root, at));
          return roots;
        });
  }

  /** Children are kept with their load balancer, and all else with the owner. */
  @SuppressWarnings("unchecked")
  private <T> T get(Read read, Optional<LoadBalancer> parent, Function<CloudReads, T> call) {
    var entry = used.get(read);
    if (entry == null) {
      var children = parent.map(root -> store.of(root.id()));
      entry =
          children
              .map(known -> known.get(read))
              .orElseGet(() -> own.getOrDefault(read, new Entry(0, null)));
      long from = Math.max(entry.at(), outdated.contains(read) ? began : validFrom);
      from = Math.max(from, children.map(known -> known.changedAt).orElse(0L));
      if (read.part() == Part.FLOATING_IPS) {
        // The Services of a load balancer share its floating IP.
        from =
            seen.values().stream()
                .mapToLong(known -> known.floatingIpWrittenAt)
                .reduce(from, Math::max);
      }
      if (entry.value() == null || entry.at() < Math.max(from, store.checkBegan())) {
        long earliest = from;
        var source =
            (onlyListed.isPresent() || from < store.checkBegan()
                    ? listing.get()
                    : Optional.<Listing>empty())
                .filter(lists -> lists.at() >= earliest)
                .orElseGet(() -> new Listing(cloud, store.tick()));
        var latest = new Entry(source.at(), call.apply(source.reads()));
        children.ifPresentOrElse(known -> known.put(read, latest), () -> own.put(read, latest));
        entry = latest;
      }
      used.put(read, entry);
    }
    return (T) requireNonNull(entry.value());
  }

  private boolean drop(BiPredicate<Read, Long> isOld) {
    var old =
        used.keySet().stream()
            .filter(read -> isOld.test(read, requireNonNull(used.get(read)).at()))
            .toList();
    outdated.addAll(old);
    old.forEach(used::remove);
    return !old.isEmpty();
  }
}

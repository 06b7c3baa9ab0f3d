package occm.openstack.octavia;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.time.Timekeeper;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStack;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.ServiceType;
import occm.openstack.cache.LookupCache;

/** The providers, flavors and availability zones that Octavia lets a project choose from. */
public final class Offers {
  /** A list of the API. */
  public enum Kind {
    PROVIDER("providers", "providers"),
    FLAVOR("flavors", "flavors"),
    ZONE("availabilityzones", "availability_zones");

    private final String path;
    private final String envelope;

    Kind(String path, String envelope) {
      this.path = path;
      this.envelope = envelope;
    }
  }

  /** Only a flavor has an ID. */
  public record Offer(String id, String name, Optional<Boolean> enabled) {
    /** What a load balancer names it by. */
    public String key() {
      return id.isEmpty() ? name : id;
    }
  }

  private static final String DEFAULT = "default";

  private final OpenStack cloud;
  private final LookupCache<Kind, List<String>> keys;
  private final LookupCache<String, String> defaultProvider;
  private final LookupCache<String, String> flavorNames;

  public Offers(OpenStack cloud, Timekeeper time) {
    this.cloud = cloud;
    this.flavorNames = new LookupCache<>(time, Duration.ofMinutes(10));
    this.keys = new LookupCache<>(time, Duration.ofMinutes(10));
    this.defaultProvider = new LookupCache<>(time, Duration.ofHours(1));
  }

  /** Those that are enabled, read afresh. */
  public List<Offer> list(Kind kind) {
    return all(kind).stream().filter(offer -> offer.enabled().orElse(true)).toList();
  }

  /** Also of a disabled flavor, which load balancers keep. Empty if this cloud does not show it. */
  public Optional<String> flavorName(String id) {
    try {
      return flavorNames.get(
          id,
          () ->
              all(Kind.FLAVOR).stream()
                  .filter(offer -> offer.id().equals(id))
                  .map(Offer::name)
                  .findFirst());
    } catch (OpenStackException failure) {
      failure.rethrowUnlessHidden();
      return Optional.empty();
    }
  }

  /**
   * The keys of the enabled ones; empty if this cloud does not show the list. Only a list that has
   * {@code wanted} comes from the cache.
   */
  public Optional<List<String>> keys(Kind kind, String wanted) {
    var known = keys.get(kind, () -> read(kind));
    if (known.map(all -> all.contains(wanted)).orElse(true)) {
      return known;
    }
    var fresh = read(kind);
    fresh.ifPresent(all -> keys.put(kind, all));
    return fresh;
  }

  /**
   * No call shows it. It is known if there is only one, or once {@link #noteDefaultProvider} has
   * named it.
   */
  public Optional<String> defaultProvider() {
    return defaultProvider.get(
        DEFAULT,
        () ->
            keys.get(Kind.PROVIDER, () -> read(Kind.PROVIDER))
                .filter(all -> all.size() == 1)
                .map(List::getFirst));
  }

  /** Takes the provider of a load balancer that was created with no provider and no flavor. */
  public void noteDefaultProvider(String provider) {
    defaultProvider.put(DEFAULT, provider);
  }

  private List<Offer> all(Kind kind) {
    var call = Call.get("loadbalancer_" + kind.path + "_list", "lbaas", kind.path);
    return cloud.api(ServiceType.LOAD_BALANCER).list(call, kind.envelope, Offer.class);
  }

  private Optional<List<String>> read(Kind kind) {
    try {
      return Optional.of(list(kind).stream().map(Offer::key).toList());
    } catch (OpenStackException failure) {
      failure.rethrowUnlessHidden();
      return Optional.empty();
    }
  }
}

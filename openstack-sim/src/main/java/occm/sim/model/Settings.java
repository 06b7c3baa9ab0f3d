package occm.sim.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;
import occm.sim.http.Service;

/**
 * The cloud's configuration: quotas, delays, versions and so on. Any thread may change any of it at
 * any time.
 */
public final class Settings {
  private final Map<Quota, Integer> quotas = new ConcurrentHashMap<>();
  private final Set<Service> leftOut = ConcurrentHashMap.newKeySet();
  private final Set<String> extensionsOff =
      new CopyOnWriteArraySet<>(Set.of("subnet-external-network"));
  private volatile List<String> regions = List.of("RegionOne");
  private volatile List<String> providers = List.of("amphora", "octavia", "ovn");
  private volatile Duration callLatency = Duration.ZERO;
  private volatile Duration bootTime = Duration.ZERO;
  private volatile Duration updateTime = Duration.ZERO;
  private volatile Duration ovnMemberDeleteTime = Duration.ZERO;
  private volatile Duration ovnChildCreateTime = Duration.ZERO;
  private volatile Duration tokenLifetime = Duration.ofHours(1);
  private volatile int pageSize = 1000;
  private volatile int octaviaMinorVersion = 30;
  private volatile int octaviaBodyLimit = 114_688;
  private volatile int novaMinorVersion = 93;
  private volatile int maxRoutes = 1000;
  private volatile boolean childrenStayPending;
  private volatile boolean tenantsChooseFloatingAddresses;

  /** Limits each project; -1, the default, is no limit. */
  public Settings quota(Quota resource, int limit) {
    quotas.put(resource, limit);
    return this;
  }

  public int quota(Quota resource) {
    return quotas.getOrDefault(resource, -1);
  }

  /** Decides whether tokens issued from now on list the service. */
  public Settings inCatalog(Service service, boolean listed) {
    mark(leftOut, service, !listed);
    return this;
  }

  public boolean inCatalog(Service service) {
    return !leftOut.contains(service);
  }

  /**
   * Switches a Neutron extension by alias. All but {@code subnet-external-network} are on at first.
   */
  public Settings extension(String alias, boolean on) {
    mark(extensionsOff, alias, !on);
    return this;
  }

  public boolean extension(String alias) {
    return !extensionsOff.contains(alias);
  }

  /** The regions in catalog order. All but RegionOne start empty. */
  public Settings regions(List<String> names) {
    regions = List.copyOf(names);
    return this;
  }

  public List<String> regions() {
    return regions;
  }

  /** Octavia's providers, the default one first. All but {@code ovn} behave as amphora. */
  public Settings providers(List<String> names) {
    providers = List.copyOf(names);
    return this;
  }

  public List<String> providers() {
    return providers;
  }

  /** Makes a provider the one that a create gets if it names neither a provider nor a flavor. */
  public Settings defaultProvider(String name) {
    return providers(Stream.concat(Stream.of(name), providers.stream()).distinct().toList());
  }

  public String defaultProvider() {
    return providers.getFirst();
  }

  /** The most bytes in a request to Octavia; -1 for no limit, as before Octavia 14. */
  public Settings octaviaBodyLimit(int bytes) {
    octaviaBodyLimit = bytes;
    return this;
  }

  public int octaviaBodyLimit() {
    return octaviaBodyLimit;
  }

  /**
   * As in Octavia 11.0.0, the children of a single-call create stay in PENDING_CREATE, each until
   * it is written to, and carry no traffic until one of them is.
   */
  public Settings childrenStayPending(boolean on) {
    childrenStayPending = on;
    return this;
  }

  public boolean childrenStayPending() {
    return childrenStayPending;
  }

  /** How long the members that a batch deletes remain under an ACTIVE ovn load balancer. */
  public Settings ovnMemberDeleteTime(Duration time) {
    ovnMemberDeleteTime = time;
    return this;
  }

  public Duration ovnMemberDeleteTime() {
    return ovnMemberDeleteTime;
  }

  /** How long the children of a new ovn load balancer stay in PENDING_CREATE once it is ACTIVE. */
  public Settings ovnChildCreateTime(Duration time) {
    ovnChildCreateTime = time;
    return this;
  }

  public Duration ovnChildCreateTime() {
    return ovnChildCreateTime;
  }

  public Settings callLatency(Duration time) {
    callLatency = time;
    return this;
  }

  public Duration callLatency() {
    return callLatency;
  }

  /** How long a new or failed-over load balancer stays pending. */
  public Settings bootTime(Duration time) {
    bootTime = time;
    return this;
  }

  public Duration bootTime() {
    return bootTime;
  }

  /** How long a load balancer stays pending after any other write. */
  public Settings updateTime(Duration time) {
    updateTime = time;
    return this;
  }

  public Duration updateTime() {
    return updateTime;
  }

  public Settings tokenLifetime(Duration time) {
    tokenLifetime = time;
    return this;
  }

  public Duration tokenLifetime() {
    return tokenLifetime;
  }

  /** The most items on one page of any list. */
  public Settings pageSize(int items) {
    pageSize = items;
    return this;
  }

  public int pageSize() {
    return pageSize;
  }

  /** 11 makes Octavia's newest API version 2.11. */
  public Settings octaviaMinorVersion(int minor) {
    octaviaMinorVersion = minor;
    return this;
  }

  public int octaviaMinorVersion() {
    return octaviaMinorVersion;
  }

  /** 46 makes Nova's newest microversion 2.46. */
  public Settings novaMinorVersion(int minor) {
    novaMinorVersion = minor;
    return this;
  }

  public int novaMinorVersion() {
    return novaMinorVersion;
  }

  public Settings maxRoutes(int perRouter) {
    maxRoutes = perRouter;
    return this;
  }

  public int maxRoutes() {
    return maxRoutes;
  }

  /** Neutron's default policy lets only administrators choose a floating IP's address. */
  public Settings tenantsChooseFloatingAddresses(boolean allowed) {
    tenantsChooseFloatingAddresses = allowed;
    return this;
  }

  public boolean tenantsChooseFloatingAddresses() {
    return tenantsChooseFloatingAddresses;
  }

  private static <T> void mark(Set<T> set, T item, boolean member) {
    if (member) {
      set.add(item);
    } else {
      set.remove(item);
    }
  }
}

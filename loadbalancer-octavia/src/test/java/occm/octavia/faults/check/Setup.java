package occm.octavia.faults.check;

import java.util.List;

/** The provider and the cloud.conf settings of one history. */
public record Setup(Provider provider, List<Option> options) {
  public static final String POD_RANGES = "10.244.";

  /** What the policy allows as source ranges. */
  public static final List<String> POLICY_RANGES = List.of("192.0.2.0/24", "2001:db8::/32");

  public enum Provider {
    AMPHORA,
    OVN,
    /** cloud.conf names no provider, and the cloud's default is ovn. */
    DEFAULT_OVN,
    /** Octavia 2.11, which has neither {@code allowed_cidrs} nor PROXYV2. */
    OLD_AMPHORA
  }

  public enum Option {
    MONITORS,
    /** Only Services with the Local policy get a monitor unasked. */
    LOCAL_MONITORS,
    GROUPS,
    SERIAL_CALLS,
    NO_CASCADE,
    ROUTES,
    /**
     * With {@code container-store = external}, a bad certificate shows only when Octavia refuses
     * it.
     */
    UNCHECKED_CERTIFICATES,
    /** The Nodes also have IPv6 addresses, so there can be IPv6 Services. */
    DUAL_STACK,
    ISOLATION,
    POD_MEMBERS,
    DRAIN,
    /** Only the crash points have it. */
    SECRETS,
    /** A policy holds for the namespaces that a history labels. */
    POLICY,
    /** A second cloud is {@code [Region "two"]}. */
    REGIONS
  }

  public static Setup of(Provider provider, Option... options) {
    return new Setup(provider, List.of(options));
  }

  public static Setup amphora(Option... options) {
    return of(Provider.AMPHORA, options);
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  public boolean isOvn() {
    return provider == Provider.OVN || provider == Provider.DEFAULT_OVN;
  }

  /** As it is for a load balancer of that provider. */
  Setup with(String name) {
    if (name.equals("ovn") && !isOvn()) {
      return new Setup(Provider.OVN, options);
    }
    return name.startsWith("amphora") && isOvn() ? new Setup(Provider.AMPHORA, options) : this;
  }

  /** The ovn provider has no weights. */
  boolean drains() {
    return has(Option.DRAIN) && !isOvn();
  }

  boolean listenersRestrict() {
    return provider == Provider.AMPHORA;
  }

  boolean groupsRestrict() {
    return isOvn() && has(Option.GROUPS);
  }

  /** Whether the provider would refuse one of the Service's settings. */
  boolean refuses(DesiredService desired) {
    return desired.ports().stream().anyMatch(this::refuses);
  }

  private boolean refuses(DesiredPort port) {
    if (isOvn()) {
      return !port.poolProtocol().equals(port.port().protocol().name())
          || !port.setting("lb-method").isEmpty()
          || (port.annotatesMonitor()
              && (port.desired().hasPodMembers() || !port.probeType().isEmpty()));
    }
    return provider == Provider.OLD_AMPHORA
        && (port.hasProxyProtocol() || !port.tlsSetting("tls-versions").isEmpty());
  }
}

package occm.octavia.settings;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigKey;

/**
 * The settings that no Service can override.
 *
 * @param provider empty for the cloud's default
 * @param ingressSuffix empty unless PROXY Services publish a host name
 */
public record ClusterSettings(
    String provider,
    boolean manageGroups,
    boolean cascade,
    boolean serial,
    int maxShared,
    boolean checkCertificates,
    Optional<String> ingressSuffix,
    Duration driftCheck,
    int maxCreates,
    boolean allowUnenforcedRanges,
    boolean tagInherited) {

  public static ClusterSettings from(CloudConfig config) {
    var section = config.section(LoadBalancerKeys.SECTION);
    Function<ConfigKey<String>, String> blankable =
        key -> section.isWrittenEmpty(key) ? "" : section.get(key);
    return new ClusterSettings(
        blankable.apply(LoadBalancerKeys.PROVIDER),
        section.get(LoadBalancerKeys.MANAGE_GROUPS),
        section.get(LoadBalancerKeys.CASCADE),
        section.get(LoadBalancerKeys.SERIAL),
        section.get(LoadBalancerKeys.MAX_SHARED),
        blankable.apply(LoadBalancerKeys.CONTAINER_STORE).equals("barbican"),
        Optional.of(section.get(LoadBalancerKeys.INGRESS_SUFFIX))
            .filter(_ -> section.get(LoadBalancerKeys.INGRESS_HOSTNAME)),
        section.get(LoadBalancerKeys.DRIFT_CHECK),
        section.get(LoadBalancerKeys.MAX_CREATES),
        section.get(LoadBalancerKeys.ALLOW_UNENFORCED),
        section.get(LoadBalancerKeys.TAG_INHERITED));
  }
}

package occm.octavia.model.spec;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occm.core.net.Cidr;

/**
 * The keys of {@code [LoadBalancer]} that no annotation can override.
 *
 * @param provider empty for the cloud's default
 * @param serial whether each child and each member must be created in a call of its own
 * @param ingressSuffix empty unless Services with the PROXY protocol publish a host name
 * @param rangeEnforcers the providers that the operator vouches for as enforcing source ranges
 * @param vouched what the operator says that providers take, as in {@code ovn:port-id}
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
    boolean tagInherited,
    boolean namespaceIsolation,
    boolean podMembers,
    boolean drainMembers,
    List<Cidr> podRanges,
    List<String> rangeEnforcers,
    List<String> vouched,
    boolean tlsSecrets) {}

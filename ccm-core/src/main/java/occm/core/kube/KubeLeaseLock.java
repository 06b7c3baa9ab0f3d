package occm.core.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import occm.core.leader.LeaseLock;
import occm.core.leader.LeaseRecord;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/** A {@code coordination.k8s.io/v1} Lease, which needs the rights to get, create and update. */
public final class KubeLeaseLock implements LeaseLock {
  private final KubernetesClient client;
  private final String namespace;
  private final String name;
  // The Lease as last read or written. Updates start from it, so they carry its resourceVersion and
  // keep other fields.
  private volatile @Nullable Lease seen;

  public KubeLeaseLock(KubernetesClient client, String namespace, String name) {
    this.client = client;
    this.namespace = namespace;
    this.name = name;
  }

  @Override
  public ObjectRef ref() {
    var lease = seen;
    return new ObjectRef(
        "coordination.k8s.io/v1",
        "Lease",
        namespace,
        name,
        lease == null ? "" : lease.getMetadata().getUid());
  }

  @Override
  public Optional<LeaseRecord> read() {
    var lease =
        KubeProblems.<@Nullable Lease>call(
            "read " + this, () -> client.leases().inNamespace(namespace).withName(name).get());
    seen = lease;
    return Optional.ofNullable(lease)
        .map(found -> requireNonNullElseGet(found.getSpec(), LeaseSpec::new))
        .map(
            spec ->
                new LeaseRecord(
                    Fields.text(spec.getHolderIdentity()),
                    Duration.ofSeconds(requireNonNullElse(spec.getLeaseDurationSeconds(), 0)),
                    instant(spec.getAcquireTime()),
                    instant(spec.getRenewTime()),
                    requireNonNullElse(spec.getLeaseTransitions(), 0)));
  }

  @Override
  public boolean write(LeaseRecord claim) {
    var known = seen;
    var lease = known == null ? blank() : known;
    var spec = requireNonNullElseGet(lease.getSpec(), LeaseSpec::new);
    spec.setHolderIdentity(claim.holder());
    spec.setLeaseDurationSeconds(Math.clamp(claim.duration().toSeconds(), 0, Integer.MAX_VALUE));
    spec.setAcquireTime(claim.acquired().atZone(ZoneOffset.UTC));
    spec.setRenewTime(claim.renewed().atZone(ZoneOffset.UTC));
    spec.setLeaseTransitions(claim.transitions());
    lease.setSpec(spec);
    var resource = client.leases().inNamespace(namespace).resource(lease);
    try {
      seen = known == null ? resource.create() : resource.update();
      return true;
    } catch (KubernetesClientException failure) {
      if (failure.getCode() == 409 || (known != null && failure.getCode() == 404)) {
        return false;
      }
      throw new ProblemException(KubeProblems.of("write " + this, failure));
    }
  }

  private Lease blank() {
    var lease = new Lease();
    lease.setMetadata(new ObjectMeta());
    lease.getMetadata().setName(name);
    return lease;
  }

  private static Instant instant(@Nullable ZonedDateTime time) {
    return time == null ? Instant.EPOCH : time.toInstant();
  }

  @Override
  public String toString() {
    return "Lease " + namespace + "/" + name;
  }
}

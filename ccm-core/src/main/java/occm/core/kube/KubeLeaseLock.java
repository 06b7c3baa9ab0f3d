package occm.core.kube;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Optional;
import occm.core.leader.LeaseLock;
import occm.core.leader.LeaseRecord;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** A {@code coordination.k8s.io/v1} Lease, which needs the rights to get, create and update. */
public final class KubeLeaseLock implements LeaseLock {
  private static final DateTimeFormatter MICRO_TIME =
      new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

  private final KubeClient client;
  private final KubePath leases;
  private final String namespace;
  private final String name;
  // The Lease as last read or written. Updates start from it, so they carry its resourceVersion and
  // keep other fields.
  private volatile @Nullable JsonNode seen;

  public KubeLeaseLock(KubeClient client, String namespace, String name) {
    this.client = client;
    this.leases = KubePath.of("coordination.k8s.io", namespace, "leases");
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
        lease == null ? "" : Fields.text(lease.path("metadata"), "uid"));
  }

  @Override
  public Optional<LeaseRecord> read() {
    var lease = KubeProblems.call("read " + this, () -> client.find(leases.child(name)));
    seen = lease.orElse(null);
    return lease
        .map(found -> found.path("spec"))
        .map(
            spec ->
                new LeaseRecord(
                    Fields.text(spec, "holderIdentity"),
                    Duration.ofSeconds(spec.path("leaseDurationSeconds").intValue(0)),
                    Fields.time(spec, "acquireTime").orElse(Instant.EPOCH),
                    Fields.time(spec, "renewTime").orElse(Instant.EPOCH),
                    spec.path("leaseTransitions").intValue(0)));
  }

  @Override
  public boolean write(LeaseRecord claim) {
    var known = seen;
    var lease = known == null ? JsonNodeFactory.instance.objectNode() : known.deepCopy();
    // An update without managedFields leaves them as they are.
    lease.withObjectProperty("metadata").put("name", name).remove("managedFields");
    lease
        .withObjectProperty("spec")
        .put("holderIdentity", claim.holder())
        .put("leaseDurationSeconds", Math.clamp(claim.duration().toSeconds(), 0, Integer.MAX_VALUE))
        .put("acquireTime", MICRO_TIME.format(claim.acquired()))
        .put("renewTime", MICRO_TIME.format(claim.renewed()))
        .put("leaseTransitions", claim.transitions());
    try {
      seen =
          known == null ? client.create(leases, lease) : client.update(leases.child(name), lease);
      return true;
    } catch (KubeException failure) {
      if (failure.code() == 409 || (known != null && failure.code() == 404)) {
        return false;
      }
      throw new ProblemException(KubeProblems.of("write " + this, failure));
    }
  }

  @Override
  public String toString() {
    return "Lease " + namespace + "/" + name;
  }
}

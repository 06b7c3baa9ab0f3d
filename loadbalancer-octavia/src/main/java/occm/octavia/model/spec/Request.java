package occm.octavia.model.spec;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.octavia.model.Owner;
import occm.octavia.model.Status;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.SavedState;
import occm.octavia.model.tls.SecretContent;
import occm.octavia.model.tls.SecretUse;

/**
 * All that the planners know of one owner without asking the cloud.
 *
 * @param errors invalid settings. The spec uses their defaults, so that members can still follow
 *     the Nodes and deletion works
 * @param misspeltRestriction present if nothing may be opened, since a misspelt annotation or key
 *     seems to ask for less access
 * @param secrets those that the spec names, unless the cluster allows none
 */
public record Request(
    LoadBalancerSpec spec,
    Goal goal,
    List<Problem> errors,
    List<Problem> warnings,
    Optional<Problem> misspeltRestriction,
    Status status,
    SavedState saved,
    Cluster cluster,
    Map<SecretUse, SecretContent> secrets,
    Inputs inputs) {

  /** What is to become of the load balancer, and why. */
  public enum Goal {
    SERVE,
    /** The owner stays, but no longer asks for a load balancer. */
    RELEASE,
    /** The owner is being deleted, or has gone. */
    DELETE
  }

  public boolean deleting() {
    return goal != Goal.SERVE;
  }

  public Names names() {
    return spec.names();
  }

  public Owner owner() {
    return spec.names().owner();
  }

  public Stream<Cluster.Peer> peers() {
    return cluster.owners().stream().filter(peer -> !peer.owner().uid().equals(owner().uid()));
  }

  /** The other Service of this cluster that owns a listener with these tags. */
  public Optional<Cluster.Peer> peerWith(List<String> tags) {
    return peers()
        .filter(peer -> tags.contains(names().of(peer.owner()).loadBalancer()))
        .findFirst();
  }

  /** Every IP address that the status or the annotations say the owner has. */
  public List<String> knownAddresses() {
    return Stream.concat(status.addresses().stream(), saved.address().stream()).distinct().toList();
  }

  public Request with(SavedState other) {
    return with(status, other);
  }

  public Request with(Status otherStatus, SavedState other) {
    return new Request(
        spec,
        goal,
        errors,
        warnings,
        misspeltRestriction,
        otherStatus,
        other,
        cluster,
        secrets,
        inputs);
  }

  /** Names a Service in a message, but hides the name of a Service in another namespace. */
  public String describe(Owner other) {
    return other.namespace().equals(owner().namespace())
        ? "Service " + other.path()
        : "a Service of another namespace";
  }

  public Request with(LoadBalancerSpec other) {
    return new Request(
        other,
        goal,
        errors,
        warnings,
        misspeltRestriction,
        status,
        saved,
        cluster,
        secrets,
        inputs);
  }

  /** Every Node, eligible or not. */
  public List<Endpoint> nodes() {
    return cluster.servers();
  }

  public ClusterSettings settings() {
    return cluster.settings();
  }

  public LoadBalancerSpec.Options options() {
    return spec.options();
  }

  /** Empty also if the group is another namespace's. */
  public Optional<Group> ownGroup() {
    return options().group().filter(group -> group.namespace().equals(owner().namespace()));
  }
}

package occm.openstack.instances;

import java.util.Locale;
import java.util.Optional;
import occm.core.model.Node;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.openstack.compute.Server;

/**
 * A Node whose provider ID names a server that has gone, while another server seems to have taken
 * its place, as after a restore from a snapshot.
 *
 * @param certain whether the kubelet reports the new server's ID; a name may be another cluster's
 */
record StaleProviderId(Node node, Server replacement, boolean certain) {
  /** For a Node whose server has gone. Empty too if Nova could not be asked. */
  static Optional<StaleProviderId> find(Node node, ServerBatch batch) {
    try {
      boolean reportsAnotherId =
          !node.providerId()
              .toLowerCase(Locale.ROOT)
              .endsWith("/" + node.systemUuid().toLowerCase(Locale.ROOT));
      return (reportsAnotherId ? batch.withSystemUuidOf(node) : Optional.<Server>empty())
          .map(server -> new StaleProviderId(node, server, true))
          .or(
              () ->
                  batch.named(node.name()).stream()
                      .findFirst()
                      .map(server -> new StaleProviderId(node, server, false)));
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }

  Problem problem() {
    var steps =
        "a provider ID cannot be edited: run kubectl delete node %s, take the old ID out of the kubelet's settings if it is there, and restart the kubelet."
            .formatted(node.name());
    return new Problem(
        Reason.STALE_PROVIDER_ID,
        "The provider ID %s of Node %s names no server, but the server %s has the Node's %s."
            .formatted(
                node.providerId(), node.name(), replacement.id(), certain ? "system UUID" : "name"),
        certain
            ? "Register the Node again, since " + steps
            : "If that server replaced the old one, register the Node again, since %s Otherwise give cloud.conf the project and region in which the cluster runs."
                .formatted(steps));
  }
}

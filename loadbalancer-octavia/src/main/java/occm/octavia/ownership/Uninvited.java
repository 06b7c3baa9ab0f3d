package occm.octavia.ownership;

import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Owner;
import occm.octavia.model.stored.Tags;

/** Why a resource is closed to the owner's namespace. */
public enum Uninvited {
  ANOTHER_NAMESPACES,
  /** The resource was made by hand or by another cluster, so no Service here can invite. */
  NO_NAMESPACES;

  /** The message does not name the resource's owner, whom the reader may not be allowed to see. */
  public Problem problem(String resource, Owner owner, String otherwise) {
    var namespace = owner.namespace();
    var tag = "the cluster's operator to give it the tag " + Tags.invitationOf(namespace);
    return switch (this) {
      case ANOTHER_NAMESPACES ->
          new Problem(
              Reason.LOAD_BALANCER_NOT_INVITED,
              "%s belongs to another namespace, which has not invited %s."
                  .formatted(resource, namespace),
              "Ask for %s to be added to the share-with annotation of its Service, or ask %s. Or %s."
                  .formatted(namespace, tag, otherwise));
      case NO_NAMESPACES ->
          new Problem(
              Reason.LOAD_BALANCER_NOT_INVITED,
              "%s belongs to no namespace of this cluster, so no share-with annotation can invite %s."
                  .formatted(resource, namespace),
              "Ask %s. Or %s.".formatted(tag, otherwise));
    };
  }
}

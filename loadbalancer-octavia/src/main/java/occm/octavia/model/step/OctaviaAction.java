package occm.octavia.model.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import occm.octavia.model.step.Action.Impact;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Octavia.Kind;
import org.jspecify.annotations.Nullable;

/** A write to Octavia. The load balancer is pending afterwards, so the next write must wait. */
public sealed interface OctaviaAction extends Action {
  /**
   * The fields include the listeners and pools, unless later steps create them.
   *
   * @param portId the user's port among the fields, or empty
   * @param addresses the VIPs that the fields choose
   */
  record CreateLoadBalancer(
      Map<String, @Nullable Object> fields, String label, String portId, List<String> addresses)
      implements OctaviaAction {}

  /** A write to a load balancer or its child. The target is the resource changed or added to. */
  sealed interface Write extends OctaviaAction, Targeted {
    Ref loadBalancer();
  }

  record DeleteLoadBalancer(Ref loadBalancer, String label, boolean cascade, Use use)
      implements Write {
    /** Whether clients depend on the load balancer. */
    public enum Use {
      SERVES,
      /** The floating IP leads to another. */
      SPARE,
      /** It went into ERROR before it ever served. */
      FAILED
    }

    @Override
    public Ref target() {
      return loadBalancer;
    }
  }

  record Create(
      Ref loadBalancer, Ref target, Kind kind, String label, Map<String, @Nullable Object> fields)
      implements Write {}

  /** The label tells the resource from its siblings, as in "of TCP 80". */
  record Update(Ref loadBalancer, Ref target, Kind kind, String label, List<FieldChange> changes)
      implements Write {}

  record Delete(Ref loadBalancer, Ref target, Kind kind, String label, Impact impact)
      implements Write {}

  /** A change to the members of the pool that is the target. */
  sealed interface MemberWrite extends Write {}

  record SetMembers(
      Ref loadBalancer,
      Ref target,
      String text,
      List<Map<String, @Nullable Object>> members,
      Scope scope)
      implements MemberWrite {
    /** Which members a batch names. Only {@code ALL} removes the members that it omits. */
    public enum Scope {
      ALL,
      NEW,
      NEW_OR_CHANGED
    }
  }

  record AddMember(Ref loadBalancer, Ref target, String text, Map<String, @Nullable Object> fields)
      implements MemberWrite {}

  record UpdateMember(
      Ref loadBalancer, Ref target, String text, String id, Map<String, @Nullable Object> fields)
      implements MemberWrite {}

  record RemoveMember(Ref loadBalancer, Ref target, String text, Member member)
      implements MemberWrite {}

  @Override
  default Summary summary() {
    return switch (this) {
      case CreateLoadBalancer create ->
          summary(
              Verb.CREATE,
              Kind.LOAD_BALANCER,
              "create load balancer " + create.label(),
              Impact.NONE);
      case DeleteLoadBalancer delete ->
          summary(
              Verb.DELETE,
              Kind.LOAD_BALANCER,
              "delete load balancer " + delete.label(),
              delete.use() == DeleteLoadBalancer.Use.SERVES
                  ? Impact.INTERRUPTS_TRAFFIC
                  : Impact.NONE);
      case Create(_, _, var kind, var label, _) ->
          summary(Verb.CREATE, kind, "create " + label, Impact.NONE);
      case Update(_, _, var kind, var label, var changes) -> {
        var fields =
            changes.stream()
                .filter(change -> !change.isResent())
                .map(FieldChange::toString)
                .collect(joining(", "));
        var text =
            "update %s %s: %s"
                .formatted(
                    word(kind).replace('_', ' '),
                    label,
                    fields.isEmpty() ? "send it again, since it is not ACTIVE" : fields);
        boolean losesPool =
            changes.stream()
                .anyMatch(
                    change -> change.field().equals("default_pool_id") && change.to() == null);
        yield summary(Verb.UPDATE, kind, text, losesPool ? Impact.INTERRUPTS_TRAFFIC : Impact.NONE);
      }
      case Delete(_, _, var kind, var label, var impact) ->
          summary(Verb.DELETE, kind, "delete " + word(kind) + " " + label, impact);
      case SetMembers set -> new Summary(Verb.UPDATE, "member", set.text(), Impact.NONE);
      case AddMember add -> new Summary(Verb.CREATE, "member", add.text(), Impact.NONE);
      case UpdateMember update -> new Summary(Verb.UPDATE, "member", update.text(), Impact.NONE);
      case RemoveMember remove -> new Summary(Verb.DELETE, "member", remove.text(), Impact.NONE);
    };
  }

  private static Summary summary(Verb verb, Kind kind, String text, Impact impact) {
    return new Summary(verb, word(kind), text, impact);
  }

  private static String word(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}

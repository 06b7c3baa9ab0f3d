package occm.octavia.model.observed;

import occm.octavia.model.step.Action;
import occm.octavia.model.step.CertificateAction;
import occm.octavia.model.step.DeleteVipPort;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.OctaviaAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.Step;
import occm.openstack.octavia.Octavia.Kind;

/**
 * What one call to the cloud reads.
 *
 * @param id the ID of the load balancer, pool or monitor, or the filter of a search
 */
public record Read(Part part, String id) {
  public enum Part {
    LISTENERS,
    POOLS,
    MEMBERS,
    MONITOR,
    /** A search by name that found no load balancer. */
    NAME,
    FLOATING_IPS,
    SECURITY_GROUPS,
    CERTIFICATES
  }

  public boolean isOfChildren() {
    return part.compareTo(Part.MONITOR) <= 0;
  }

  /** Whether the step could do harm if this read were out of date. */
  public boolean isNeededBy(Step step) {
    return !step.repairs().isEmpty()
        || switch (step.action()) {
          // Octavia refuses a duplicate, so adding overwrites nothing.
          case OctaviaAction.Create _,
              OctaviaAction.AddMember _,
              SecurityGroupAction.AddToPorts _,
              SecurityGroupAction.RemoveFromPorts _ ->
              false;
          case OctaviaAction.SetMembers set
              when set.scope() == OctaviaAction.SetMembers.Scope.NEW ->
              false;
          case OctaviaAction.MemberWrite write -> isOf(write.target());
          case OctaviaAction.Update update when update.kind() == Kind.LOAD_BALANCER ->
              part == Part.LISTENERS;
          case OctaviaAction.DeleteLoadBalancer _,
              OctaviaAction.CreateLoadBalancer _,
              FloatingIpAction _,
              SecurityGroupAction _,
              CertificateAction _,
              DeleteVipPort _ ->
              true;
          case OctaviaAction.Write write -> isOf(write.loadBalancer()) || isOf(write.target());
        };
  }

  /** Whether this read is out of date once the action has been done. */
  public boolean isChangedBy(Action action) {
    return switch (action) {
      case OctaviaAction.MemberWrite write -> isOf(write.target());
      case OctaviaAction.Update update when update.kind() == Kind.LOAD_BALANCER -> false;
      case OctaviaAction.Create create
          when create.kind() == Kind.LISTENER && !create.fields().containsKey("default_pool_id") ->
          part == Part.LISTENERS;
      case OctaviaAction.Write write -> isOf(write.loadBalancer()) || isOf(write.target());
      case OctaviaAction.CreateLoadBalancer _ -> part == Part.NAME;
      case SecurityGroupAction.AddToPorts _,
          SecurityGroupAction.RemoveFromPorts _,
          DeleteVipPort _ ->
          false;
      case SecurityGroupAction _ -> part == Part.SECURITY_GROUPS;
      case FloatingIpAction _ -> part == Part.FLOATING_IPS;
      case CertificateAction _ -> part == Part.CERTIFICATES;
    };
  }

  private boolean isOf(Ref resource) {
    return resource.equals(new Ref.Existing(id));
  }
}

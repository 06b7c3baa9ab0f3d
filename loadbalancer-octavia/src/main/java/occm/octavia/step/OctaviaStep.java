package occm.octavia.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import occm.core.route.RouteStep.Action;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.desired.MonitorSpec;
import occm.octavia.desired.PoolSpec;
import occm.octavia.ownership.ListenerKey;
import occm.octavia.step.Step.Impact;
import occm.openstack.octavia.Octavia.Kind;

/** A write that leaves a load balancer pending, so that the next one must wait. */
public sealed interface OctaviaStep extends Step {
  String loadBalancerId();

  /** The resource that it changes or adds to, which may be {@link #AWAITED}. */
  default String targetId() {
    return loadBalancerId();
  }

  /** A listener with the members of its pool. */
  record Branch(ListenerSpec listener, List<String> tags, List<MemberSpec> members) {}

  /** Where a new load balancer goes. Octavia chooses what is empty. */
  record Site(
      String portId,
      String subnetId,
      String networkId,
      String address,
      String provider,
      String flavorId,
      String zone) {}

  record CreateLoadBalancer(
      String name, String description, List<String> tags, Site site, List<Branch> branches)
      implements OctaviaStep {
    public static boolean isAmong(List<Step> steps) {
      return steps.stream().anyMatch(CreateLoadBalancer.class::isInstance);
    }

    @Override
    public String loadBalancerId() {
      return AWAITED;
    }

    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String resource() {
      return "load_balancer";
    }

    @Override
    public String describe() {
      return "create load balancer "
          + name
          + (site.address().isEmpty() ? "" : " at " + site.address())
          + branches.stream()
              .map(
                  branch ->
                      ", listener %s %d with %d members"
                          .formatted(
                              branch.listener().protocol(),
                              branch.listener().port(),
                              branch.members().size()))
              .collect(joining());
    }
  }

  /**
   * Deletes a load balancer.
   *
   * @param failed whether it goes because it failed before it ever served
   */
  record DeleteLoadBalancer(String loadBalancerId, boolean cascade, boolean failed, Impact impact)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public String resource() {
      return "load_balancer";
    }

    @Override
    public String describe() {
      return "delete load balancer " + loadBalancerId;
    }
  }

  /** The pool is one that lost its listener, or else empty. */
  record CreateListener(
      String loadBalancerId, ListenerSpec listener, List<String> tags, String poolId)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String resource() {
      return "listener";
    }

    @Override
    public String describe() {
      return "create listener %s %d".formatted(listener.protocol(), listener.port());
    }
  }

  record CreatePool(String loadBalancerId, String targetId, ListenerKey socket, PoolSpec pool)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String resource() {
      return "pool";
    }

    @Override
    public String describe() {
      return "create %s pool of %s".formatted(pool.protocol(), socket);
    }
  }

  record CreateMonitor(
      String loadBalancerId, String targetId, ListenerKey socket, MonitorSpec monitor)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String resource() {
      return "monitor";
    }

    @Override
    public String describe() {
      return "create %s monitor of %s".formatted(monitor.type(), socket);
    }
  }

  /** The label tells the resource from its siblings, as in "of TCP 80". */
  record Update(
      String loadBalancerId, Kind kind, String targetId, String label, List<FieldChange> changes)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public String resource() {
      return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String describe() {
      return "update %s %s: %s"
          .formatted(
              resource().replace('_', ' '),
              label,
              changes.stream().map(FieldChange::toString).collect(joining(", ")));
    }
  }

  record Delete(String loadBalancerId, Kind kind, String targetId, String label, Impact impact)
      implements OctaviaStep {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public String resource() {
      return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String describe() {
      return "delete %s %s".formatted(resource(), label);
    }
  }

  /** A change to the members of the pool {@link #targetId()}. */
  sealed interface OfMembers extends OctaviaStep {
    @Override
    default String resource() {
      return "member";
    }

    @Override
    default boolean followsNodes() {
      return !targetId().equals(AWAITED);
    }
  }

  record SetMembers(
      String loadBalancerId,
      String targetId,
      ListenerKey socket,
      List<MemberSpec> members,
      String difference)
      implements OfMembers {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public String describe() {
      return "set members of %s: %s".formatted(socket, difference);
    }
  }

  record AddMember(String loadBalancerId, String targetId, ListenerKey socket, MemberSpec member)
      implements OfMembers {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String describe() {
      return "add member %s to %s".formatted(member, socket);
    }
  }

  record SetMonitorPort(String loadBalancerId, String targetId, String memberId, MemberSpec member)
      implements OfMembers {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public String describe() {
      return "probe member %s on port %d"
          .formatted(member, member.monitorPort() == 0 ? member.port() : member.monitorPort());
    }
  }

  record RemoveMember(
      String loadBalancerId, String targetId, ListenerKey socket, String memberId, String name)
      implements OfMembers {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public String describe() {
      return "remove member %s from %s".formatted(name, socket);
    }
  }
}

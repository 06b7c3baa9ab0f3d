package occm.octavia.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups.Admission;

/** A write to a Service's security group, or to the ports that have it. */
public sealed interface GroupStep extends Step {
  @Override
  default String resource() {
    return "security_group";
  }

  /** Leaves it without the egress rules that Neutron gives a new group. */
  record CreateGroup(String name, String description) implements GroupStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String describe() {
      return "create security group " + name;
    }
  }

  record AddRules(String groupId, List<Admission> admissions) implements GroupStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public String describe() {
      return "add security group rules "
          + admissions.stream().map(Admission::toString).collect(joining(", "));
    }
  }

  record RemoveRule(SecurityGroup.Rule rule) implements GroupStep {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public String describe() {
      return "remove security group rule %s %s/%s from %s"
          .formatted(
              rule.direction(),
              rule.protocol().isEmpty() ? "any" : rule.protocol(),
              rule.portRangeMin() == 0 ? "any" : rule.portRangeMin(),
              rule.remoteIpPrefix().isEmpty() ? "anywhere" : rule.remoteIpPrefix());
    }
  }

  record Join(String groupId, List<String> portIds) implements GroupStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public boolean followsNodes() {
      return !groupId.equals(AWAITED);
    }

    @Override
    public String describe() {
      return "put the security group on " + ports(portIds);
    }
  }

  /** Comes last, so that a Node stops getting traffic before it stops admitting it. */
  record Leave(String groupId, List<String> portIds) implements GroupStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public boolean followsNodes() {
      return true;
    }

    @Override
    public boolean comesLast() {
      return true;
    }

    @Override
    public String describe() {
      return "take the security group off " + ports(portIds);
    }
  }

  /** Takes it off every port first. */
  record DeleteGroup(SecurityGroup group, boolean comesLast) implements GroupStep {
    @Override
    public Impact impact() {
      return Impact.INTERRUPTS_TRAFFIC;
    }

    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public String describe() {
      return "delete security group " + group.name();
    }
  }

  private static String ports(List<String> ids) {
    return ids.size() == 1 ? "port " + ids.getFirst() : ids.size() + " ports";
  }
}

package occm.octavia.model.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import occm.octavia.model.step.Action.Impact;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups.Admission;

/** A write to an owner's security group (the target), or to the ports that have the group. */
public sealed interface SecurityGroupAction extends Action {
  /** Also removes the egress rules that Neutron gives a new group. */
  record CreateGroup(String name, String description, boolean stateless)
      implements SecurityGroupAction {}

  record AddRules(Ref target, List<Admission> admissions)
      implements SecurityGroupAction, Targeted {}

  record RemoveRule(SecurityGroup.Rule rule) implements SecurityGroupAction {}

  record AddToPorts(Ref target, List<String> portIds) implements SecurityGroupAction, Targeted {}

  record RemoveFromPorts(String groupId, List<String> portIds) implements SecurityGroupAction {}

  /** Takes the group off every port first. */
  record DeleteGroup(SecurityGroup group) implements SecurityGroupAction {}

  @Override
  default Summary summary() {
    return switch (this) {
      case CreateGroup(var name, _, boolean stateless) ->
          summary(
              Verb.CREATE, "create " + (stateless ? "stateless " : "") + "security group " + name);
      case AddRules(_, var admissions) ->
          summary(
              Verb.CREATE,
              "add security group rules "
                  + admissions.stream().map(Admission::toString).collect(joining(", ")));
      case RemoveRule(var rule) ->
          summary(Verb.DELETE, "remove security group rule " + label(rule));
      case AddToPorts(_, var ids) ->
          summary(Verb.UPDATE, "put the security group on " + ports(ids));
      case RemoveFromPorts(_, var ids) ->
          summary(Verb.UPDATE, "take the security group off " + ports(ids));
      case DeleteGroup(var group) -> summary(Verb.DELETE, "delete security group " + group.name());
    };
  }

  private Summary summary(Verb verb, String text) {
    var impact = this instanceof DeleteGroup ? Impact.INTERRUPTS_TRAFFIC : Impact.NONE;
    return new Summary(verb, "security_group", text, impact);
  }

  private static String label(SecurityGroup.Rule rule) {
    return "%s %s/%s from %s"
        .formatted(
            rule.direction(),
            rule.protocol().isEmpty() ? "any" : rule.protocol(),
            rule.portRangeMin() == 0 ? "any" : rule.portRangeMin(),
            rule.remoteIpPrefix().isEmpty() ? "anywhere" : rule.remoteIpPrefix());
  }

  private static String ports(List<String> ids) {
    return ids.size() == 1 ? "port " + ids.getFirst() : ids.size() + " ports";
  }
}

package occm.octavia.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import occm.octavia.desired.Backends;
import occm.octavia.desired.Desired;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.PortView;
import occm.octavia.step.GroupStep;
import occm.octavia.step.Step;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;

/** Plans a Service's security group: its rules, and the Nodes' ports that have it. */
record SecurityGroupPlanner(PlanInput situation, Desired desired, Draft draft) {
  /** Lets traffic reach the Nodes, before they become members. */
  void open() {
    desired
        .admissions()
        .ifPresent(
            wanted -> {
              var rules = survivor().map(SecurityGroup::securityGroupRules).orElse(List.of());
              if (survivor().isEmpty()) {
                draft.steps.add(
                    new GroupStep.CreateGroup(
                        situation.names().securityGroup(),
                        situation.names().securityGroupDescription()));
              }
              var missing =
                  wanted.stream()
                      .filter(admission -> rules.stream().noneMatch(admission::isMetBy))
                      .toList();
              if (!missing.isEmpty()) {
                draft.steps.add(new GroupStep.AddRules(groupId(), missing));
              }
              rules.stream()
                  .filter(rule -> wanted.stream().noneMatch(admission -> admission.isMetBy(rule)))
                  .forEach(rule -> draft.steps.add(new GroupStep.RemoveRule(rule)));
              join();
            });
  }

  /** Takes away what no member needs any more. */
  void close() {
    var kept = survivor().filter(_ -> desired.admissions().isPresent());
    kept.ifPresent(_ -> leave());
    situation.observed().groups().stream()
        .filter(group -> !kept.equals(Optional.of(group)))
        .forEach(group -> draft.steps.add(new GroupStep.DeleteGroup(group, true)));
  }

  /** Changes no rule, for when a setting is in error. */
  void followNodes(Runnable planMembers) {
    boolean managed = desired.admissions().isPresent() && survivor().isPresent();
    if (managed) {
      join();
    }
    planMembers.run();
    if (managed) {
      leave();
    }
  }

  private void join() {
    var id = groupId();
    var lacking =
        desired.backends().all().stream()
            .flatMap(
                backend ->
                    situation.observed().ports().of(backend.node()).stream()
                        .filter(
                            port ->
                                PortView.subnetOf(port, backend.address())
                                    .filter(
                                        subnet ->
                                            backend.subnetId().isEmpty()
                                                || backend.subnetId().equals(subnet))
                                    .isPresent()))
            .filter(port -> port.secured() && !port.securityGroups().contains(id))
            .map(Port::id)
            .toList();
    if (!lacking.isEmpty()) {
      draft.steps.add(new GroupStep.Join(id, lacking));
    }
  }

  /** Only servers' ports: the in-tree provider put the group on the VIP's. */
  private void leave() {
    var id = groupId();
    var addresses =
        desired.backends().all().stream().map(Backends.Backend::address).collect(toSet());
    var departed =
        situation
            .observed()
            .ports()
            .all()
            .filter(
                port ->
                    port.deviceOwner().startsWith("compute:") && port.securityGroups().contains(id))
            .filter(
                port ->
                    port.fixedIps().stream()
                        .noneMatch(
                            fixed -> addresses.contains(Addresses.canonical(fixed.ipAddress()))))
            .map(Port::id)
            .toList();
    if (!departed.isEmpty()) {
      draft.steps.add(new GroupStep.Leave(id, departed));
    }
  }

  private String groupId() {
    return survivor().map(SecurityGroup::id).orElse(Step.AWAITED);
  }

  /** A create whose answer was lost can leave twins. */
  private Optional<SecurityGroup> survivor() {
    return situation.observed().groups().stream()
        .min(comparing(SecurityGroup::createdAt).thenComparing(SecurityGroup::id));
  }
}

package occm.octavia.plan.securitygroup;

import static java.util.Comparator.comparing;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.Phrases;
import occm.octavia.model.observed.PortView;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.ownership.Claim;
import occm.octavia.plan.draft.Draft;
import occm.octavia.plan.draft.PlanInput;
import occm.octavia.plan.placement.Placement;
import occm.openstack.network.Port;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.SecurityGroups.Admission;
import occm.openstack.octavia.Member;

/** Plans an owner's security group: its rules, and the Nodes' ports that have it. */
public record SecurityGroupPlanner(PlanInput input, Placement placement, Draft draft) {
  // A rule takes up to 260 bytes, and Neutron refuses a request of over 114,688.
  private static final int RULES_PER_CALL = 400;

  /** Lets traffic reach the Nodes, before they become members. */
  public void open() {
    open(List.of(new SecurityGroupRules(input, placement)));
  }

  /** The same for each of the load balancers that the owner has during a rebuild. */
  public void open(List<SecurityGroupRules> desired) {
    if (!input.settings().manageGroups()) {
      return;
    }
    var names = input.names();
    var existing = kept();
    var placements = desired.stream().map(SecurityGroupRules::placement).toList();
    var lacking = portsWithout(existing.map(SecurityGroup::id).orElse(""), placements);
    boolean stateless = !lacking.isEmpty() && placement.statelessPortIds().containsAll(lacking);
    if (existing
        .filter(
            found -> !lacking.isEmpty() && found.isStateless() != stateless && isOnNoPort(found))
        .isPresent()) {
      // Neutron cannot mix stateful and stateless groups on a port, so recreate the group.
      addInTurn(new SecurityGroupAction.DeleteGroup(existing.get()));
      existing = Optional.empty();
    }
    var group =
        existing.isPresent()
            ? new Ref.Existing(existing.get().id())
            : addInTurn(
                new SecurityGroupAction.CreateGroup(
                    names.securityGroup(), names.securityGroupDescription(), stateless));
    var rules = existing.map(SecurityGroup::securityGroupRules).orElse(List.of());
    var wanted = desired.stream().flatMap(one -> one.admissions().stream()).toList();
    var missing =
        desired.stream()
            .flatMap(SecurityGroupRules::decidedAdmissions)
            .distinct()
            .filter(rule -> rules.stream().noneMatch(rule::isMetBy))
            .toList();
    addRules(group, missing);
    // A rule that admits too much is removed even if its replacement could not be added.
    rules.stream()
        .filter(rule -> wanted.stream().noneMatch(admission -> admission.isMetBy(rule)))
        .filter(rule -> !isStillInUse(rule, wanted))
        .forEach(rule -> draft.add(new SecurityGroupAction.RemoveRule(rule)));
    addToPorts(group, existing.map(SecurityGroup::isStateless).orElse(stateless), lacking);
  }

  /** Takes the group off former members' ports, and deletes spare groups, after traffic stops. */
  public void close() {
    var kept = kept();
    kept.ifPresent(this::removeFromOthers);
    input.observed().groups().stream()
        .filter(group -> !kept.equals(Optional.of(group)))
        .forEach(group -> draft.addAfterAll(new SecurityGroupAction.DeleteGroup(group)));
  }

  /** Updates the group's ports but not its rules, for when a setting is invalid. */
  public void followNodes(Runnable planMembers) {
    // The pool keeps members that the spec omits, so their Nodes keep the security group.
    if (draft.hasError(Reason.LOAD_BALANCER_WOULD_EMPTY_POOL)) {
      planMembers.run();
      return;
    }
    kept()
        .ifPresent(
            group ->
                addToPorts(
                    new Ref.Existing(group.id()),
                    group.isStateless(),
                    portsWithout(group.id(), List.of(placement))));
    planMembers.run();
    kept().ifPresent(this::removeFromOthers);
  }

  /** Whoever may reach a listener's members may reach them on their new node port too. */
  public void followNodePorts(Claim claim) {
    kept().ifPresent(group -> followNodePorts(claim, group));
  }

  private void followNodePorts(Claim claim, SecurityGroup group) {
    var rules = group.securityGroupRules();
    var missing = new LinkedHashSet<Admission>();
    for (var listener : input.listeners()) {
      var transport = listener.key().transport();
      int port = listener.pool().memberPort();
      claim.membersOn(listener.key()).stream()
          .map(Member::protocolPort)
          .distinct()
          .filter(old -> port != 0 && old != port)
          .flatMap(
              old ->
                  rules.stream()
                      .filter(rule -> new Admission(transport, old, rule.source()).isMetBy(rule)))
          .forEach(rule -> missing.add(new Admission(transport, port, rule.source())));
    }
    missing.removeIf(admission -> rules.stream().anyMatch(admission::isMetBy));
    addRules(new Ref.Existing(group.id()), List.copyOf(missing));
  }

  private void addRules(Ref group, List<Admission> missing) {
    missing.stream()
        .gather(Gatherers.windowFixed(RULES_PER_CALL))
        .forEach(some -> addInTurn(new SecurityGroupAction.AddRules(group, some)));
  }

  private void addToPorts(Ref group, boolean stateless, List<String> portIds) {
    var byFit =
        portIds.stream()
            .collect(
                Collectors.partitioningBy(
                    id -> placement.statelessPortIds().contains(id) == stateless));
    var fitting = byFit.getOrDefault(true, List.of());
    var others = byFit.getOrDefault(false, List.of());
    if (!fitting.isEmpty()) {
      followMembers(() -> addInTurn(new SecurityGroupAction.AddToPorts(group, fitting)));
    }
    if (!others.isEmpty()) {
      draft.unapplied(mixedSecurityGroups(others, stateless));
    }
  }

  private void followMembers(Runnable planning) {
    var steps = draft.stepsOf(planning);
    // Once a pool has been written, the group is on the ports of those members at least.
    var turns = input.history().turns();
    draft.routine(
        turns.membersKeepChanging() && !turns.poolsWritten().isEmpty() ? steps : List.of());
  }

  /**
   * Members that move to another port need the old rule until they have, unless it admits too much.
   */
  private boolean isStillInUse(SecurityGroup.Rule rule, List<Admission> wanted) {
    int port = rule.portRangeMin();
    var members =
        input.claims().all().stream()
            .flatMap(
                claim ->
                    input.listeners().stream()
                        .flatMap(listener -> claim.membersOn(listener.key()).stream()));
    return port != 0
        && port == rule.portRangeMax()
        && wanted.stream().noneMatch(one -> one.port() == port)
        && wanted.stream().anyMatch(one -> one.source().equals(rule.source()))
        && members.anyMatch(
            member -> member.protocolPort() == port || member.monitorPort() == port);
  }

  private boolean isOnNoPort(SecurityGroup group) {
    return input.ports().all().noneMatch(port -> port.isIn(group.id()));
  }

  /** The members' ports that could have the group, and do not. */
  private List<String> portsWithout(String groupId, List<Placement> placements) {
    var lacking = input.ports().lacking(groupId);
    return placements.stream()
        .flatMap(Placement::allMembers)
        .filter(member -> lacking.test(member.node()))
        .flatMap(member -> member.portsIn(input.ports()).stream())
        .filter(port -> port.secured() && !port.isIn(groupId))
        .map(Port::id)
        .distinct()
        .toList();
  }

  /** Only from servers' ports: the in-tree provider also put the group on the VIP's. */
  private void removeFromOthers(SecurityGroup group) {
    var members = HashSet.<String>newHashSet(input.nodes().size());
    placement.allMembers().forEach(member -> members.add(member.address()));

    var ports = input.ports().all();
    var others =
        ports
            .filter(port -> port.deviceOwner().startsWith("compute:"))
            .filter(port -> !PortView.hasAnyOf(port, members))
            .filter(port -> port.isIn(group.id()))
            .map(Port::id)
            .toList();
    if (!others.isEmpty()) {
      followMembers(
          () -> draft.addAfterAll(new SecurityGroupAction.RemoveFromPorts(group.id(), others)));
    }
  }

  /** A group that could not be corrected must not reach more ports. */
  private Ref addInTurn(SecurityGroupAction action) {
    return draft.addAfter(SecurityGroupAction.class, action);
  }

  /** A create whose response was lost can leave duplicates. The oldest group is kept. */
  private Optional<SecurityGroup> kept() {
    return input.observed().groups().stream()
        .filter(_ -> input.settings().manageGroups())
        .min(comparing(SecurityGroup::createdAt).thenComparing(SecurityGroup::id));
  }

  private static Problem mixedSecurityGroups(List<String> portIds, boolean stateless) {
    return new Problem(
        Reason.SECURITY_GROUP_KINDS_MIXED,
        "Port %s has %s security groups and the Service's is %s. Neutron does not mix the two, so the node ports may be closed there."
            .formatted(
                Phrases.firstOf(portIds),
                stateless ? "stateful" : "stateless",
                stateless ? "stateless" : "stateful"),
        "Give all the Nodes' ports security groups of one kind.");
  }
}

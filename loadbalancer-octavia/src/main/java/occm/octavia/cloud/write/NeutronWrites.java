package occm.octavia.cloud.write;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.step.FloatingIpAction;
import occm.octavia.model.step.Ref;
import occm.octavia.model.step.SecurityGroupAction;
import occm.octavia.model.step.StepResults;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;

/** Makes the calls of each {@link FloatingIpAction} and {@link SecurityGroupAction}. */
record NeutronWrites(Cloud cloud, SecurityGroupPorts ports) {
  void write(FloatingIpAction action, Function<Ref, String> ids) {
    var floatingIps = cloud.floatingIps();
    switch (action) {
      case FloatingIpAction.Allocate allocate -> {
        var created = allocate(allocate, 0, ids.apply(allocate.target()));
        if (!allocate.tags().isEmpty()) {
          floatingIps.setTags(created.id(), allocate.tags());
        }
      }
      case FloatingIpAction.Attach(var port, var ip) -> floatingIps.attach(ip, ids.apply(port));
      case FloatingIpAction.Move(var port, var ip) -> floatingIps.attach(ip, ids.apply(port));
      case FloatingIpAction.Replace(var old, var ip) -> replace(old, ip);
      case FloatingIpAction.Detach(var ip) -> floatingIps.detach(ip.id());
      case FloatingIpAction.Retag(var ip, var tags) -> floatingIps.setTags(ip.id(), tags);
      case FloatingIpAction.Release(var ip) -> floatingIps.delete(ip.id());
    }
  }

  void write(SecurityGroupAction action, Function<Ref, String> ids, Consumer<String> onCreated) {
    var groups = cloud.groups();
    switch (action) {
      case SecurityGroupAction.CreateGroup(var name, var description, boolean stateless) -> {
        var created = groups.create(name, description, stateless);
        created.securityGroupRules().forEach(rule -> groups.deleteRule(rule.id()));
        cloud.portIndex().groupCreated(created.id());
        onCreated.accept(created.id());
      }
      case SecurityGroupAction.AddRules(var group, var rules) ->
          groups.addRules(ids.apply(group), rules);
      case SecurityGroupAction.RemoveRule(var rule) -> groups.deleteRule(rule.id());
      case SecurityGroupAction.AddToPorts(var group, var portIds) ->
          ports.add(ids.apply(group), portIds);
      case SecurityGroupAction.RemoveFromPorts(var id, var portIds) -> ports.remove(id, portIds);
      case SecurityGroupAction.DeleteGroup(var group) -> {
        ports.removeFromAll(group.id());
        groups.delete(group.id());
      }
    }
  }

  /** A port can have only one floating IP per network, so the old one is detached first. */
  private void replace(FloatingIp old, FloatingIp ip) {
    var floatingIps = cloud.floatingIps();
    floatingIps.detach(old.id());
    try {
      floatingIps.attach(ip, old.portId());
    } catch (OpenStackException failure) {
      if (StepExecutor.effectOf(failure) == StepResults.Effect.OBJECTED) {
        floatingIps.matching(FloatingIps.Filter.ADDRESS, List.of(old.floatingIpAddress())).stream()
            .filter(found -> found.id().equals(old.id()) && !found.isAttached())
            .forEach(found -> floatingIps.attach(found, old.portId()));
      }
      throw failure;
    }
  }

  private FloatingIp allocate(FloatingIpAction.Allocate action, int attempt, String portId) {
    var choice = action.choices().get(attempt);
    try {
      var order =
          new FloatingIps.Order(
              action.networkId(),
              choice.subnetId(),
              choice.address(),
              portId,
              action.description());
      return cloud.floatingIps().create(order);
    } catch (OpenStackException failure) {
      if (attempt == action.choices().size() - 1
          || StepExecutor.effectOf(failure) != StepResults.Effect.OBJECTED) {
        throw failure;
      }
      return allocate(action, attempt + 1, portId);
    }
  }
}

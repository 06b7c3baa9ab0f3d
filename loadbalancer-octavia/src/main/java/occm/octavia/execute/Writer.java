package occm.octavia.execute;

import java.util.List;
import occm.octavia.observed.Cloud;
import occm.octavia.step.FloatingIpStep;
import occm.octavia.step.GroupStep;
import occm.octavia.step.OctaviaStep;
import occm.octavia.step.Step;
import occm.openstack.api.OpenStackException;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;
import occm.openstack.octavia.Octavia.Kind;

/** Makes the calls of the steps of one plan. */
final class Writer {
  private final Cloud cloud;
  private final Tools tools;
  private String createdGroupId = Step.AWAITED;

  Writer(Tools tools) {
    this.cloud = tools.cloud();
    this.tools = tools;
  }

  /** Returns the ID of the load balancer that is now pending. */
  String write(OctaviaStep step) {
    var octavia = cloud.octavia();
    switch (step) {
      case OctaviaStep.CreateLoadBalancer create -> {
        return tools
            .abandonedPorts()
            .after(() -> octavia.create(Kind.LOAD_BALANCER, Payloads.loadBalancer(create)));
      }
      case OctaviaStep.DeleteLoadBalancer delete when delete.cascade() ->
          octavia.deleteWithChildren(delete.loadBalancerId());
      case OctaviaStep.DeleteLoadBalancer delete ->
          octavia.delete(Kind.LOAD_BALANCER, delete.loadBalancerId());
      case OctaviaStep.CreateListener create ->
          octavia.create(
              Kind.LISTENER,
              Payloads.with(
                  Payloads.listener(create.listener(), create.tags()),
                  "loadbalancer_id",
                  create.loadBalancerId(),
                  "default_pool_id",
                  create.poolId()));
      case OctaviaStep.CreatePool create ->
          octavia.create(
              Kind.POOL,
              Payloads.with(Payloads.pool(create.pool()), "listener_id", create.targetId()));
      case OctaviaStep.CreateMonitor create ->
          octavia.create(
              Kind.MONITOR,
              Payloads.with(Payloads.monitor(create.monitor()), "pool_id", create.targetId()));
      case OctaviaStep.Update update ->
          octavia.update(update.kind(), update.targetId(), Payloads.changes(update.changes()));
      case OctaviaStep.Delete delete -> octavia.delete(delete.kind(), delete.targetId());
      case OctaviaStep.SetMembers set ->
          octavia.replaceMembers(
              set.targetId(), set.members().stream().map(Payloads::member).toList());
      case OctaviaStep.AddMember add ->
          octavia.addMember(add.targetId(), Payloads.member(add.member()));
      case OctaviaStep.SetMonitorPort set ->
          octavia.updateMember(set.targetId(), set.memberId(), Payloads.monitorPort(set.member()));
      case OctaviaStep.RemoveMember remove ->
          octavia.removeMember(remove.targetId(), remove.memberId());
    }
    return step.loadBalancerId();
  }

  void write(FloatingIpStep step) {
    var floatingIps = cloud.floatingIps();
    switch (step) {
      case FloatingIpStep.Allocate allocate -> {
        var created = allocate(allocate.orders());
        if (!allocate.tags().isEmpty()) {
          floatingIps.setTags(created.id(), allocate.tags());
        }
      }
      case FloatingIpStep.Attach(var ip, var portId) -> floatingIps.attach(ip, portId);
      case FloatingIpStep.Detach(var ip) -> floatingIps.detach(ip.id());
      case FloatingIpStep.Retag(var ip, var tags) -> floatingIps.setTags(ip.id(), tags);
      case FloatingIpStep.Release release -> floatingIps.delete(release.ip().id());
    }
  }

  void write(GroupStep step) {
    var groups = cloud.groups();
    switch (step) {
      case GroupStep.CreateGroup(var name, var description) -> {
        var created = groups.create(name, description);
        created.securityGroupRules().forEach(rule -> groups.deleteRule(rule.id()));
        createdGroupId = created.id();
      }
      case GroupStep.AddRules(var id, var admissions) -> groups.addRules(resolved(id), admissions);
      case GroupStep.RemoveRule(var rule) -> groups.deleteRule(rule.id());
      case GroupStep.Join(var id, var portIds) -> tools.membership().join(resolved(id), portIds);
      case GroupStep.Leave(var id, var portIds) -> tools.membership().leave(id, portIds);
      case GroupStep.DeleteGroup delete -> {
        tools.membership().empty(delete.group().id());
        groups.delete(delete.group().id());
      }
    }
  }

  private FloatingIp allocate(List<FloatingIps.Order> orders) {
    try {
      return cloud.floatingIps().create(orders.getFirst());
    } catch (OpenStackException failure) {
      if (orders.size() == 1 || !Pass.isRefusal(failure)) {
        throw failure;
      }
      return allocate(orders.subList(1, orders.size()));
    }
  }

  private String resolved(String groupId) {
    return groupId.equals(Step.AWAITED) ? createdGroupId : groupId;
  }
}

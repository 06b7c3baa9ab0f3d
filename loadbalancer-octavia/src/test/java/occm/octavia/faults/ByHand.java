package occm.octavia.faults;

import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroundTruth.Creator;
import occm.octavia.faults.check.Item;
import occm.sim.octavia.ChildKind;

/** Drift: someone edits what belongs to a Service. */
record ByHand(String service, Change change) implements Event {

  enum Change {
    DELETE_LISTENER,
    OPEN_LISTENER,
    LIMIT_LISTENER,
    WEAKEN_TLS,
    DISABLE_LISTENER,
    ENABLE_LISTENER,
    ADD_LISTENER,
    DELETE_POOL,
    EDIT_POOL,
    DELETE_MEMBER,
    ADD_MEMBER,
    EDIT_MEMBER,
    ZERO_WEIGHT,
    RESTORE_WEIGHT,
    DELETE_MONITOR,
    EDIT_MONITOR,
    DELETE_RULE,
    ADD_RULE,
    DELETE_GROUP,
    DETACH_ADDRESS,
    DELETE_ADDRESS,
    MOVE_ADDRESS,
    RENAME_LOAD_BALANCER,
    DELETE_LOAD_BALANCER
  }

  @Override
  public void apply(Environment env) {
    ServiceResources.of(env, service)
        .filter(resources -> env.truth.isOurs(resources.balancer()))
        .ifPresent(resources -> edit(new OpenStackUser(env), resources));
  }

  private void edit(OpenStackUser user, ServiceResources resources) {
    var env = user.env();
    var balancer = "lbaas/loadbalancers/" + resources.balancer().id();
    var listener = resources.first(ChildKind.LISTENER).map(item -> "lbaas/listeners/" + item.id());
    var pool = resources.first(ChildKind.POOL).map(item -> "lbaas/pools/" + item.id());
    var member =
        resources.first(ChildKind.MEMBER).map(item -> pool.orElseThrow() + "/members/" + item.id());
    var monitor =
        resources.first(ChildKind.MONITOR).map(item -> "lbaas/healthmonitors/" + item.id());
    if (resources.listeners().stream().anyMatch(item -> item.status().equals("ERROR"))) {
      env.truth.errorsHidden.add(resources.balancer().id());
    }
    var group = env.facts().groupOf(new DesiredService(env.kube.get(service)));
    var ip =
        resources
            .cloud()
            .floatingIpOn(resources.balancer())
            .map(item -> "floatingips/" + item.id());
    switch (change) {
      case DELETE_LISTENER -> listener.ifPresent(user::delete);
      case OPEN_LISTENER ->
          listener.ifPresent(path -> user.send("PUT", path, "{'listener':{'allowed_cidrs':[]}}"));
      case LIMIT_LISTENER ->
          listener.ifPresent(path -> user.send("PUT", path, "{'listener':{'connection_limit':7}}"));
      case WEAKEN_TLS ->
          listener.ifPresent(
              path -> user.send("PUT", path, "{'listener':{'tls_versions':['TLSv1']}}"));
      case DISABLE_LISTENER -> {
        env.truth.disabledByHand = true;
        listener.ifPresent(path -> user.send("PUT", path, "{'listener':{'admin_state_up':false}}"));
      }
      case ENABLE_LISTENER ->
          resources.listeners().stream()
              .filter(item -> !item.isEnabled())
              .forEach(
                  item ->
                      user.send(
                          "PUT",
                          "lbaas/listeners/" + item.id(),
                          "{'listener':{'admin_state_up':true}}"));
      case ADD_LISTENER ->
          user.create(
              Creator.USER,
              "lbaas/listeners",
              "{'listener':{'name':'ssh','protocol':'TCP','protocol_port':22,'loadbalancer_id':'%s'}}",
              resources.balancer().id());
      case DELETE_POOL -> pool.ifPresent(user::delete);
      case EDIT_POOL ->
          pool.ifPresent(path -> user.send("PUT", path, "{'pool':{'lb_algorithm':'SOURCE_IP'}}"));
      case DELETE_MEMBER -> member.ifPresent(user::delete);
      case ADD_MEMBER ->
          pool.ifPresent(
              path ->
                  user.send(
                      "POST",
                      path + "/members",
                      "{'member':{'address':'10.0.15.9','protocol_port':9}}"));
      case EDIT_MEMBER ->
          member.ifPresent(path -> user.send("PUT", path, "{'member':{'monitor_port':9}}"));
      case ZERO_WEIGHT ->
          member
              .flatMap(path -> user.send("PUT", path, "{'member':{'weight':0}}"))
              .ifPresent(item -> env.truth.zeroWeights.add(item.text("address")));
      case RESTORE_WEIGHT -> resources.pools().forEach(item -> restoreWeights(user, item));
      case DELETE_MONITOR -> monitor.ifPresent(user::delete);
      case EDIT_MONITOR ->
          monitor.ifPresent(path -> user.send("PUT", path, "{'healthmonitor':{'delay':77}}"));
      case DELETE_RULE ->
          group
              .flatMap(item -> item.items("security_group_rules").stream().findFirst())
              .ifPresent(rule -> user.delete("security-group-rules/" + rule.id()));
      case ADD_RULE ->
          group.ifPresent(
              item ->
                  user.send(
                      "POST",
                      "security-group-rules",
                      "{'security_group_rule':{'security_group_id':'%s','direction':'ingress','protocol':'tcp'}}",
                      item.id()));
      case DELETE_GROUP -> group.ifPresent(item -> deleteGroup(user, resources.cloud(), item));
      case DETACH_ADDRESS ->
          ip.ifPresent(path -> user.send("PUT", path, "{'floatingip':{'port_id':null}}"));
      case DELETE_ADDRESS -> ip.ifPresent(user::delete);
      case MOVE_ADDRESS ->
          ip.ifPresent(
              path ->
                  user.send(
                      "PUT", path, "{'floatingip':{'port_id':'%s'}}", env.otherCluster.portId));
      case RENAME_LOAD_BALANCER -> {
        if (resources
            .balancer()
            .texts("tags")
            .contains("occm_service_" + env.kube.get(service).uid())) {
          user.send("PUT", balancer, "{'loadbalancer':{'name':'%s'}}", DesiredService.RENAMED);
        }
      }
      case DELETE_LOAD_BALANCER -> user.delete(balancer + "?cascade=true");
    }
    if (change.name().endsWith("_ADDRESS") || change == Change.DELETE_LOAD_BALANCER) {
      env.truth.takenAway.add(resources.cloud().addressOf(resources.balancer()));
      if (change == Change.DELETE_LOAD_BALANCER) {
        env.truth.takenAway.addAll(resources.balancer().vips());
      }
      // A rebuild that has been asked for goes ahead, as it does if the address was lost first.
      var owner = env.kube.get(service);
      if (resources
          .balancer()
          .id()
          .equals(owner.annotations().get("loadbalancer.openstack.org/recreate"))) {
        env.truth.moving.add(owner.uid());
      }
    }
  }

  private static void restoreWeights(OpenStackUser user, Item pool) {
    pool.items("members").stream()
        .filter(member -> member.text("weight").equals("0"))
        .forEach(
            member ->
                user.send(
                    "PUT",
                    "lbaas/pools/" + pool.id() + "/members/" + member.id(),
                    "{'member':{'weight':1}}"));
  }

  private static void deleteGroup(OpenStackUser user, CloudState cloud, Item group) {
    for (var port : cloud.ports()) {
      if (port.texts("security_groups").contains(group.id())) {
        var others =
            port.texts("security_groups").stream()
                .filter(id -> !id.equals(group.id()))
                .map(id -> "'" + id + "'")
                .toList();
        user.send("PUT", "ports/" + port.id(), "{'port':{'security_groups':%s}}", others);
      }
    }
    user.delete("security-groups/" + group.id());
  }
}

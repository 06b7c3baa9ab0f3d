package occm.octavia.faults;

import occm.octavia.faults.check.Item;
import occm.octavia.faults.check.Ledger.Maker;
import occm.octavia.faults.check.Picture;
import occm.octavia.faults.check.Wish;

/** Drift: someone edits what belongs to a Service. */
record ByHand(String service, Deed deed) implements Event {

  enum Deed {
    DELETE_LISTENER,
    OPEN_LISTENER,
    LIMIT_LISTENER,
    ADD_LISTENER,
    DELETE_POOL,
    EDIT_POOL,
    DELETE_MEMBER,
    ADD_MEMBER,
    EDIT_MEMBER,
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
  public void happen(Stage stage) {
    Holdings.of(stage, service)
        .filter(held -> stage.ledger.isHomeMade(held.balancer()))
        .ifPresent(held -> edit(new Hands(stage), held));
  }

  private void edit(Hands hands, Holdings held) {
    var stage = hands.stage();
    var balancer = "lbaas/loadbalancers/" + held.balancer().id();
    var listener =
        held.listeners().stream().findFirst().map(item -> "lbaas/listeners/" + item.id());
    var firstPool = held.pools().stream().findFirst();
    var pool = firstPool.map(item -> "lbaas/pools/" + item.id());
    var member =
        firstPool
            .flatMap(item -> item.items("members").stream().findFirst())
            .map(item -> pool.orElseThrow() + "/members/" + item.id());
    var monitor =
        firstPool
            .flatMap(item -> item.item("healthmonitor"))
            .map(item -> "lbaas/healthmonitors/" + item.id());
    var group = stage.facts().groupOf(new Wish(stage.kube.get(service)));
    var ip = held.cloud().floatingIpOn(held.balancer()).map(item -> "floatingips/" + item.id());
    switch (deed) {
      case DELETE_LISTENER -> listener.ifPresent(hands::delete);
      case OPEN_LISTENER ->
          listener.ifPresent(path -> hands.send("PUT", path, "{'listener':{'allowed_cidrs':[]}}"));
      case LIMIT_LISTENER ->
          listener.ifPresent(
              path -> hands.send("PUT", path, "{'listener':{'connection_limit':7}}"));
      case ADD_LISTENER ->
          hands.create(
              Maker.HAND,
              "lbaas/listeners",
              "{'listener':{'name':'ssh','protocol':'TCP','protocol_port':22,'loadbalancer_id':'%s'}}",
              held.balancer().id());
      case DELETE_POOL -> pool.ifPresent(hands::delete);
      case EDIT_POOL ->
          pool.ifPresent(path -> hands.send("PUT", path, "{'pool':{'lb_algorithm':'SOURCE_IP'}}"));
      case DELETE_MEMBER -> member.ifPresent(hands::delete);
      case ADD_MEMBER ->
          pool.ifPresent(
              path ->
                  hands.send(
                      "POST",
                      path + "/members",
                      "{'member':{'address':'10.0.15.9','protocol_port':9}}"));
      case EDIT_MEMBER ->
          member.ifPresent(path -> hands.send("PUT", path, "{'member':{'monitor_port':9}}"));
      case DELETE_MONITOR -> monitor.ifPresent(hands::delete);
      case EDIT_MONITOR ->
          monitor.ifPresent(path -> hands.send("PUT", path, "{'healthmonitor':{'delay':77}}"));
      case DELETE_RULE ->
          group
              .flatMap(item -> item.items("security_group_rules").stream().findFirst())
              .ifPresent(rule -> hands.delete("security-group-rules/" + rule.id()));
      case ADD_RULE ->
          group.ifPresent(
              item ->
                  hands.send(
                      "POST",
                      "security-group-rules",
                      "{'security_group_rule':{'security_group_id':'%s','direction':'ingress','protocol':'tcp'}}",
                      item.id()));
      case DELETE_GROUP -> group.ifPresent(item -> deleteGroup(hands, held.cloud(), item));
      case DETACH_ADDRESS ->
          ip.ifPresent(path -> hands.send("PUT", path, "{'floatingip':{'port_id':null}}"));
      case DELETE_ADDRESS -> ip.ifPresent(hands::delete);
      case MOVE_ADDRESS ->
          ip.ifPresent(
              path ->
                  hands.send(
                      "PUT", path, "{'floatingip':{'port_id':'%s'}}", stage.neighbourhood.portId));
      case RENAME_LOAD_BALANCER -> {
        if (held.balancer()
            .texts("tags")
            .contains("occm_service_" + stage.kube.get(service).uid())) {
          hands.send("PUT", balancer, "{'loadbalancer':{'name':'renamed'}}");
        }
      }
      case DELETE_LOAD_BALANCER -> hands.delete(balancer + "?cascade=true");
    }
    if (deed.name().endsWith("_ADDRESS") || deed == Deed.DELETE_LOAD_BALANCER) {
      stage.ledger.takenAway.add(held.cloud().addressOf(held.balancer()));
      // A rebuild that has been asked for goes ahead, as it does if the address was lost first.
      var owner = stage.kube.get(service);
      if (held.balancer()
          .id()
          .equals(owner.annotations().get("loadbalancer.openstack.org/recreate"))) {
        stage.ledger.moving.add(owner.uid());
      }
    }
  }

  private static void deleteGroup(Hands hands, Picture cloud, Item group) {
    for (var port : cloud.ports()) {
      if (port.texts("security_groups").contains(group.id())) {
        var others =
            port.texts("security_groups").stream()
                .filter(id -> !id.equals(group.id()))
                .map(id -> "'" + id + "'")
                .toList();
        hands.send("PUT", "ports/" + port.id(), "{'port':{'security_groups':%s}}", others);
      }
    }
    hands.delete("security-groups/" + group.id());
  }
}

package occm.e2e.migration;

import static occm.sim.http.Service.LOAD_BALANCER;
import static occm.sim.http.Service.NETWORK;

import io.fabric8.kubernetes.api.model.LoadBalancerIngressBuilder;
import io.fabric8.kubernetes.api.model.Service;
import java.util.List;
import occm.e2e.NewService;
import occm.e2e.Testbed;
import occm.sim.Server;
import tools.jackson.databind.JsonNode;

/**
 * A Service with the resources that an earlier controller left for it, created here through the
 * cloud API.
 */
record InheritedService(String name, String loadBalancerId, String address) {
  enum Creator {
    IN_TREE,
    V1_18,
    UPSTREAM
  }

  static InheritedService of(Testbed bed, Creator creator, NewService draft, Server node) {
    var service = draft.createIn(bed.kube());
    var name = service.getMetadata().getName();
    var balancer = loadBalancer(bed, creator, service, node);
    var vipPort = balancer.path("vip_port_id").asString();
    securityGroup(
        bed, creator, service, creator == Creator.IN_TREE ? vipPort : node.portIds().getFirst());
    boolean internal = !service.getMetadata().getAnnotations().isEmpty();
    var address =
        internal
            ? balancer.path("vip_address").asString()
            : floatingIp(
                bed,
                vipPort,
                creator == Creator.IN_TREE ? "" : "Floating IP for " + description(name));
    service.addFinalizer("service.kubernetes.io/load-balancer-cleanup");
    var held = bed.kube().resource(service).update();
    held.getStatus()
        .getLoadBalancer()
        .setIngress(List.of(new LoadBalancerIngressBuilder().withIp(address).build()));
    bed.kube().resource(held).updateStatus();
    return new InheritedService(name, balancer.path("id").asString(), address);
  }

  private static JsonNode loadBalancer(Testbed bed, Creator creator, Service service, Server node) {
    var legacy = ("a" + service.getMetadata().getUid().replace("-", "")).substring(0, 32);
    var modern = "kube_service_kubernetes_default_" + service.getMetadata().getName();
    boolean inTree = creator == Creator.IN_TREE;
    var suffix = inTree ? legacy + "_0" : "0_" + modern;
    var member =
        switch (creator) {
          case IN_TREE -> "member_" + suffix + "_" + node.name();
          case V1_18 -> "member_0_" + node.name() + "_" + modern + "_";
          case UPSTREAM -> node.name();
        };
    var body =
        """
        {"loadbalancer": {
          "name": "%1$s", "description": "%2$s", "tags": %3$s, "vip_subnet_id": "%4$s",
          "listeners": [{
            "name": "listener_%5$s", "protocol": "TCP", "protocol_port": 80, "tags": %3$s,
            "default_pool": {
              "name": "pool_%5$s", "protocol": "TCP", "lb_algorithm": "ROUND_ROBIN",
              "healthmonitor": {
                "name": "monitor_%5$s%6$s", "type": "TCP", "delay": 5, "timeout": 3, "max_retries": 1},
              "members": [
                {"name": "%7$s", "address": "%8$s", "protocol_port": %9$d, "subnet_id": "%4$s"}]}}]}}"""
            .formatted(
                inTree ? legacy : modern,
                inTree
                    ? "Kubernetes external service " + legacy
                    : description(service.getMetadata().getName()),
                creator == Creator.UPSTREAM ? "[\"" + modern + "\"]" : "[]",
                bed.cloud().topology().privateSubnetId(),
                suffix,
                creator == Creator.V1_18 ? ")" : "",
                member,
                node.address(),
                nodePort(service));
    return bed.cloud()
        .tenant()
        .post(LOAD_BALANCER, "lbaas/loadbalancers", body)
        .path("loadbalancer");
  }

  /** The in-tree provider's group is on the VIP, and a rule in the Nodes' own group names it. */
  private static void securityGroup(Testbed bed, Creator creator, Service service, String portId) {
    var tenant = bed.cloud().tenant();
    var name =
        "lb-sg-%s-default-%s"
            .formatted(service.getMetadata().getUid(), service.getMetadata().getName());
    var group = create(bed, "security-group", "\"name\": \"" + name + "\"");
    var id = group.path("id").asString();
    if (creator == Creator.IN_TREE) {
      var nodes =
          tenant.list(NETWORK, "security-groups?name=default").getFirst().path("id").asString();
      rule(bed, id, 80, "remote_ip_prefix", "0.0.0.0/0");
      rule(bed, nodes, nodePort(service), "remote_group_id", id);
    } else {
      rule(bed, id, nodePort(service), "remote_ip_prefix", "10.0.0.0/20");
    }
    if (creator == Creator.UPSTREAM) {
      group
          .path("security_group_rules")
          .forEach(
              egress ->
                  tenant.delete(NETWORK, "security-group-rules/" + egress.path("id").asString()));
    } else if (creator == Creator.V1_18) {
      tenant.put(NETWORK, "ports/" + portId + "/tags", "{\"tags\": [\"" + id + "\"]}");
    }
    var groups =
        tenant.get(NETWORK, "ports/" + portId).at("/port/security_groups").asArray().add(id);
    tenant.put(NETWORK, "ports/" + portId, "{\"port\": {\"security_groups\": " + groups + "}}");
  }

  private static void rule(
      Testbed bed, String groupId, int port, String remoteKind, String remote) {
    create(
        bed,
        "security-group-rule",
        """
        "security_group_id": "%s", "direction": "ingress", "protocol": "tcp",
        "port_range_min": %2$d, "port_range_max": %2$d, "%3$s": "%4$s"
        """
            .formatted(groupId, port, remoteKind, remote));
  }

  private static String floatingIp(Testbed bed, String portId, String description) {
    var fields =
        """
        "floating_network_id": "%s", "port_id": "%s", "description": "%s"
        """
            .formatted(bed.cloud().topology().publicNetworkId(), portId, description);
    return create(bed, "floatingip", fields).path("floating_ip_address").asString();
  }

  private static JsonNode create(Testbed bed, String kind, String fields) {
    var key = kind.replace('-', '_');
    return bed.cloud()
        .tenant()
        .post(NETWORK, kind + "s", "{\"%s\": {%s}}".formatted(key, fields))
        .path(key);
  }

  private static String description(String service) {
    return "Kubernetes external service default/" + service + " from cluster kubernetes";
  }

  private static int nodePort(Service service) {
    return service.getSpec().getPorts().getFirst().getNodePort();
  }
}

package occm.app.command.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The fields that Kubernetes knows in a Service, each with a test of its type. */
final class ServiceFields {
  // kubectl reads YAML 1.1, in which more scalars are booleans or numbers, so any scalar passes.
  private static final Predicate<JsonNode> SCALAR = JsonNode::isValueNode;
  private static final Predicate<JsonNode> OBJECT = JsonNode::isObject;

  static final Map<String, Predicate<JsonNode>> SERVICE =
      fields(Map.of(SCALAR, "apiVersion kind", OBJECT, "metadata spec status"));
  static final Map<String, Predicate<JsonNode>> METADATA =
      fields(
          Map.of(
              SCALAR,
              "name generateName namespace uid resourceVersion generation selfLink creationTimestamp deletionTimestamp deletionGracePeriodSeconds",
              mapOf(SCALAR),
              "labels annotations",
              listOf(SCALAR),
              "finalizers",
              listOf(OBJECT),
              "ownerReferences managedFields"));
  static final Map<String, Predicate<JsonNode>> SPEC =
      fields(
          Map.of(
              SCALAR,
              "type clusterIP externalName sessionAffinity loadBalancerIP loadBalancerClass externalTrafficPolicy internalTrafficPolicy trafficDistribution healthCheckNodePort ipFamilyPolicy",
              ServiceFields::isBoolean,
              "allocateLoadBalancerNodePorts publishNotReadyAddresses",
              OBJECT,
              "sessionAffinityConfig",
              mapOf(SCALAR),
              "selector",
              listOf(SCALAR),
              "clusterIPs externalIPs ipFamilies loadBalancerSourceRanges",
              listOf(OBJECT),
              "ports"));
  static final Map<String, Predicate<JsonNode>> PORT =
      fields(Map.of(SCALAR, "name protocol appProtocol port targetPort nodePort"));

  private ServiceFields() {}

  private static boolean isBoolean(JsonNode value) {
    return value.asString("").matches("(?i)true|false");
  }

  private static Predicate<JsonNode> listOf(Predicate<JsonNode> type) {
    return value -> value.isArray() && value.valueStream().allMatch(type);
  }

  private static Predicate<JsonNode> mapOf(Predicate<JsonNode> type) {
    return value -> value.isObject() && value.valueStream().allMatch(type);
  }

  private static Map<String, Predicate<JsonNode>> fields(
      Map<Predicate<JsonNode>, String> namesByType) {
    var types = new HashMap<String, Predicate<JsonNode>>();
    namesByType.forEach(
        (type, names) -> Stream.of(names.split(" ")).forEach(name -> types.put(name, type)));
    return Map.copyOf(types);
  }
}

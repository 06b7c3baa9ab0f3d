package occm.sim.rest;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Builds and reads JSON trees. A field that is absent or null reads as empty, false or zero. */
public final class Json {
  private static final JsonMapper MAPPER = JsonMapper.shared();

  private Json() {}

  /** An object from alternating names and values. */
  public static ObjectNode object(@Nullable Object... namesAndValues) {
    var result = JsonNodeFactory.instance.objectNode();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      result.set(String.valueOf(namesAndValues[i]), of(namesAndValues[i + 1]));
    }
    return result;
  }

  public static ArrayNode array(Iterable<?> values) {
    var result = JsonNodeFactory.instance.arrayNode();
    values.forEach(value -> result.add(of(value)));
    return result;
  }

  public static JsonNode of(@Nullable Object value) {
    var nodes = JsonNodeFactory.instance;
    return switch (value) {
      case null -> nodes.nullNode();
      case JsonNode node -> node;
      case String string -> nodes.stringNode(string);
      case Boolean bool -> nodes.booleanNode(bool);
      case Integer integer -> nodes.numberNode(integer.intValue());
      case Iterable<?> values -> array(values);
      default -> MAPPER.valueToTree(value);
    };
  }

  public static JsonNode parse(byte[] bytes) {
    return MAPPER.readTree(bytes);
  }

  public static byte[] bytes(JsonNode node) {
    return node.isMissingNode() ? new byte[0] : MAPPER.writeValueAsBytes(node);
  }

  public static String text(JsonNode node, String field) {
    var value = node.path(field);
    return value.isString() ? value.stringValue() : "";
  }

  public static boolean flag(JsonNode node, String field) {
    return node.path(field).booleanValue(false);
  }

  public static int number(JsonNode node, String field) {
    return node.path(field).intValue(0);
  }

  /** A copy of the list of objects in a field. */
  public static List<ObjectNode> items(JsonNode node, String field) {
    return node.path(field).valueStream().map(ObjectNode.class::cast).toList();
  }

  public static List<String> strings(JsonNode node, String field) {
    return node.path(field).valueStream().map(JsonNode::asString).toList();
  }

  public static void removeIf(ObjectNode node, String field, Predicate<JsonNode> unwanted) {
    node.set(field, array(node.path(field).valueStream().filter(unwanted.negate()).toList()));
  }

  /** A new object that shares the values of {@code node}. */
  public static ObjectNode shallowCopy(ObjectNode node) {
    return object().setAll(node);
  }
}

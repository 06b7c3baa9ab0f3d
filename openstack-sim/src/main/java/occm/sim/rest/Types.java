package occm.sim.rest;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import occm.sim.model.Addresses;
import tools.jackson.databind.JsonNode;

/** The kinds of value that a field accepts. */
public final class Types {
  public static final Predicate<JsonNode> TEXT =
      value ->
          value.isString()
              && value.stringValue().codePointCount(0, value.stringValue().length()) <= 255;
  public static final Predicate<JsonNode> BOOLEAN = JsonNode::isBoolean;
  public static final Predicate<JsonNode> OBJECT = JsonNode::isObject;
  public static final Predicate<JsonNode> ID =
      matching("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  public static final Predicate<JsonNode> ADDRESS =
      value -> value.isString() && Addresses.isAddress(value.stringValue());
  public static final Predicate<JsonNode> RANGE =
      value -> value.isString() && Addresses.isRange(value.stringValue());
  public static final Predicate<JsonNode> PORT = between(1, 65535);

  private Types() {}

  public static Predicate<JsonNode> between(int least, int most) {
    return value -> value.isInt() && value.intValue() >= least && value.intValue() <= most;
  }

  public static Predicate<JsonNode> oneOf(String... choices) {
    var allowed = Set.of(choices);
    return value -> value.isString() && allowed.contains(value.stringValue());
  }

  public static Predicate<JsonNode> matching(String regex) {
    var pattern = Pattern.compile(regex);
    return value -> value.isString() && pattern.matcher(value.stringValue()).matches();
  }

  public static Predicate<JsonNode> listOf(Predicate<JsonNode> item) {
    return value -> value.isArray() && value.valueStream().allMatch(item);
  }
}

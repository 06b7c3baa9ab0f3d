package occm.openstack.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/**
 * What an answer holds under its envelope, read without building a tree of the rest.
 *
 * @param next the link to the next page
 */
record Page<T>(List<T> items, Optional<String> next) {
  /** Empty unless the body is whole, and has a list under the envelope. */
  static <T> Optional<Page<T>> ofList(String body, String envelope, Class<T> type) {
    return read(
        body,
        envelope,
        parser -> {
          require(parser.currentToken() == JsonToken.START_ARRAY);
          var items = new ArrayList<T>();
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser, type));
          }
          return items;
        });
  }

  static <T> Optional<T> ofOne(String body, String envelope, Class<T> type) {
    return read(body, envelope, parser -> List.of(value(parser, type)))
        .map(page -> page.items().getFirst());
  }

  private static <T> Optional<Page<T>> read(
      String body, String envelope, Function<JsonParser, List<T>> content) {
    try (var parser = Json.MAPPER.createParser(body)) {
      require(parser.nextToken() == JsonToken.START_OBJECT);
      Optional<List<T>> items = Optional.empty();
      Optional<String> next = Optional.empty();
      while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
        var name = parser.currentName();
        parser.nextToken();
        if (name.equals(envelope)) {
          items = Optional.of(content.apply(parser));
        } else if (name.equals(envelope + "_links")) {
          next = nextAmong(Json.MAPPER.readTree(parser));
        } else if (name.equals("next") && parser.currentToken() == JsonToken.VALUE_STRING) {
          next = Optional.of(parser.getString());
        } else {
          parser.skipChildren();
        }
      }
      require(parser.nextToken() == null);
      return items.isPresent() ? Optional.of(new Page<>(items.get(), next)) : Optional.empty();
    } catch (JacksonException | WrongShape _) {
      return Optional.empty();
    }
  }

  private static Optional<String> nextAmong(JsonNode links) {
    require(links.isArray() || links.isNull());
    return links
        .valueStream()
        .filter(link -> Json.text(link.path("rel")).equals("next"))
        .map(link -> Json.text(link.path("href")))
        .findFirst();
  }

  private static <T> T value(JsonParser parser, Class<T> type) {
    require(parser.currentToken() != JsonToken.VALUE_NULL);
    return Json.MAPPER.readValue(parser, type);
  }

  private static void require(boolean expected) {
    if (!expected) {
      throw new WrongShape();
    }
  }

  private static final class WrongShape extends RuntimeException {}
}

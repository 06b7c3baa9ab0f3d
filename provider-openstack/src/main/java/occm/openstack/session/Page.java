package occm.openstack.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/**
 * What an answer holds under its envelope, read without building a tree of the rest.
 *
 * @param items those that are wanted
 * @param fingerprint of all items, wanted or not; 0 if there is none
 * @param next the link to the next page
 */
record Page<T>(List<T> items, long fingerprint, Optional<String> next) {
  /** Empty unless the body is whole, and has a list under the envelope. */
  static <T> Optional<Page<T>> ofList(
      String body, String envelope, Class<T> type, Predicate<? super T> wanted) {
    return read(
        body,
        envelope,
        parser -> {
          require(parser.currentToken() == JsonToken.START_ARRAY);
          var items = new ArrayList<T>();
          long fingerprint = 0;
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            var item = value(parser, type);
            fingerprint = 31 * fingerprint + item.hashCode() + 1;
            if (wanted.test(item)) {
              items.add(item);
            }
          }
          return new Page<>(items, fingerprint, Optional.empty());
        });
  }

  static <T> Optional<T> ofOne(String body, String envelope, Class<T> type) {
    return read(
            body, envelope, parser -> new Page<>(List.of(value(parser, type)), 0, Optional.empty()))
        .map(page -> page.items().getFirst());
  }

  private static <T> Optional<Page<T>> read(
      String body, String envelope, Function<JsonParser, Page<T>> content) {
    try (var parser = Json.MAPPER.createParser(body)) {
      require(parser.nextToken() == JsonToken.START_OBJECT);
      Optional<Page<T>> page = Optional.empty();
      Optional<String> next = Optional.empty();
      while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
        var name = parser.currentName();
        parser.nextToken();
        if (name.equals(envelope)) {
          page = Optional.of(content.apply(parser));
        } else if (name.equals(envelope + "_links")) {
          next = nextAmong(Json.MAPPER.readTree(parser));
        } else if (name.equals("next") && parser.currentToken() == JsonToken.VALUE_STRING) {
          next = Optional.of(parser.getString());
        } else {
          parser.skipChildren();
        }
      }
      require(parser.nextToken() == null);
      return page.isPresent()
          ? Optional.of(new Page<>(page.get().items(), page.get().fingerprint(), next))
          : Optional.empty();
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

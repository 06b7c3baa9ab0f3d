package occm.openstack.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * One service's endpoint. Whatever is not a complete, successful answer throws {@link
 * OpenStackException}, so "gone" and "empty" are never guesses.
 *
 * <p>Answers are read into records by their snake-case names. Unknown fields are ignored; a missing
 * or null one is "", an empty collection, 0 or false, unless the component is an Optional.
 */
public interface ServiceApi {
  /** The object under {@code envelope} in the answer. */
  <T> T send(Call call, String envelope, Class<T> type);

  /** For calls whose answer is not needed. */
  void send(Call call);

  /** The answer as it is, for a call that does not return JSON. */
  String text(Call call);

  /** Every item of every page. */
  default <T> List<T> list(Call call, String envelope, Class<T> type) {
    return list(call, envelope, type, _ -> true);
  }

  /** Reads every page, and drops each item that is not wanted as soon as it is read. */
  <T> List<T> list(Call call, String envelope, Class<T> type, Predicate<? super T> wanted);

  /** Empty if there are more than {@code most}, in which case the later pages are not read. */
  <T> Optional<List<T>> listIfAtMost(int most, Call call, String envelope, Class<T> type);

  /** The version document: Octavia's at its root, Nova's at its versioned root. Not cached. */
  JsonNode versions();

  /** Empty only on the service's own not-found answer. */
  default <T> Optional<T> find(Call call, String envelope, Class<T> type) {
    try {
      return Optional.of(send(call, envelope, type));
    } catch (OpenStackException failure) {
      failure.rethrowUnlessGone();
      return Optional.empty();
    }
  }

  /** Succeeds also if the resource has already gone. */
  default void remove(Call call) {
    try {
      send(call);
    } catch (OpenStackException failure) {
      failure.rethrowUnlessGone();
    }
  }
}

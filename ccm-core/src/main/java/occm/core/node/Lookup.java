package occm.core.node;

import java.util.function.Function;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;

/** What the cloud said about one Node's server. */
public sealed interface Lookup<T> {
  record Found<T>(T value) implements Lookup<T> {}

  /** The cloud itself said, just now, that the server in the Node's provider ID does not exist. */
  record Gone<T>() implements Lookup<T> {}

  /**
   * No server or several servers match the Node. That does not prove that its server was deleted.
   */
  record Unmatched<T>(Problem problem) implements Lookup<T> {}

  /** The cloud could not be asked. */
  record Unknown<T>(Problem problem) implements Lookup<T> {}

  /** Maps a found value. A {@code ProblemException} from the function makes the result Unknown. */
  default <R> Lookup<R> map(Function<T, R> next) {
    return switch (this) {
      case Found<T>(var value) -> {
        try {
          yield new Found<>(next.apply(value));
        } catch (ProblemException failure) {
          yield new Unknown<>(failure.problem());
        }
      }
      case Gone<T> _ -> new Gone<>();
      case Unmatched<T>(var problem) -> new Unmatched<>(problem);
      case Unknown<T>(var problem) -> new Unknown<>(problem);
    };
  }
}

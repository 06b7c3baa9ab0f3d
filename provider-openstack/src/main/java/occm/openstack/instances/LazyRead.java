package occm.openstack.instances;

import java.util.function.Supplier;
import occm.core.problem.ProblemException;

/** Reads on the first call, and gives every later call the same result or failure. */
final class LazyRead<T> implements Supplier<T> {
  private Supplier<T> source;

  LazyRead(Supplier<T> read) {
    this.source = read;
  }

  @Override
  public T get() {
    try {
      var value = source.get();
      source = () -> value;
      return value;
    } catch (ProblemException failure) {
      source =
          () -> {
            throw failure;
          };
      throw failure;
    }
  }
}

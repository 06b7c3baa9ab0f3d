package occm.openstack.instances;

import java.util.function.Supplier;
import occm.core.problem.ProblemException;

/** A read that is made when first needed. Its result or its failure then serves every asker. */
final class Once<T> implements Supplier<T> {
  private Supplier<T> source;

  Once(Supplier<T> read) {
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

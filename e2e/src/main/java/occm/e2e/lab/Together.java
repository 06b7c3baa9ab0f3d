package occm.e2e.lab;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Runs slow steps side by side. */
public final class Together {
  private Together() {}

  /** Waits for all, and then throws the first failure. */
  public static <T> void forEach(Collection<T> items, Consumer<T> step) {
    CompletableFuture.allOf(
            items.stream()
                .map(
                    item ->
                        CompletableFuture.runAsync(
                            () -> step.accept(item), Thread::startVirtualThread))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}

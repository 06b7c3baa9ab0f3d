package occm.app.serve;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** The checks behind the probes. Their results are public, so they carry only a name. */
public final class Health {
  /** The outcome of one check. */
  record Result(String name, boolean passed) {}

  private record Check(String name, boolean forReadinessOnly, BooleanSupplier passes) {}

  private final List<Check> checks = new CopyOnWriteArrayList<>();

  /** Adds a check to the liveness probe. Use it only for failures that a restart may cure. */
  public void requireForLiveness(String name, BooleanSupplier passes) {
    checks.add(new Check(name, false, passes));
  }

  public void requireForReadiness(String name, BooleanSupplier passes) {
    checks.add(new Check(name, true, passes));
  }

  List<Result> run(boolean readiness) {
    return checks.stream()
        .filter(check -> readiness || !check.forReadinessOnly())
        .map(check -> new Result(check.name(), check.passes().getAsBoolean()))
        .toList();
  }
}

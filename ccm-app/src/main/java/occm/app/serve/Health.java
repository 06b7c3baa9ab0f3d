package occm.app.serve;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** The checks behind the probes. Anyone may read their names, so they carry no detail. */
public final class Health {
  /** The outcome of one check. */
  record Result(String name, boolean passed) {}

  private record Check(String name, boolean forReadinessOnly, BooleanSupplier passes) {}

  private final List<Check> checks = new CopyOnWriteArrayList<>();

  /** A check whose failure a restart may cure. */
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

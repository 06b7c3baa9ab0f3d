package occm.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides which calls go wrong. The oldest matching rule wins. Thread-safe. */
public final class Faults {
  /** A rule in force. Close it to remove it. */
  public final class Rule implements AutoCloseable {
    private final Predicate<Call> applies;
    private final Fault fault;
    private long left;

    private Rule(long times, Predicate<Call> applies, Fault fault) {
      this.left = times;
      this.applies = applies;
      this.fault = fault;
    }

    @Override
    public void close() {
      synchronized (Faults.this) {
        rules.remove(this);
      }
    }
  }

  private final List<Rule> rules = new ArrayList<>();

  Faults() {}

  public Rule always(Predicate<Call> applies, Fault fault) {
    return times(Long.MAX_VALUE, applies, fault);
  }

  public Rule once(Predicate<Call> applies, Fault fault) {
    return times(1, applies, fault);
  }

  public synchronized Rule times(long times, Predicate<Call> applies, Fault fault) {
    var rule = new Rule(times, applies, fault);
    rules.add(rule);
    return rule;
  }

  public synchronized void clear() {
    rules.clear();
  }

  synchronized Optional<Fault> match(Call call) {
    for (var rule : rules) {
      if (rule.left > 0 && rule.applies.test(call)) {
        rule.left--;
        return Optional.of(rule.fault);
      }
    }
    return Optional.empty();
  }
}

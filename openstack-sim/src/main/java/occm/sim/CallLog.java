package occm.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The calls that came through {@link Simulator#handle}, oldest first. Thread-safe. */
public final class CallLog {
  private final List<Call> calls = new ArrayList<>();

  CallLog() {}

  synchronized void add(Call call) {
    calls.add(call);
  }

  public synchronized List<Call> all() {
    return List.copyOf(calls);
  }

  public List<Call> matching(Predicate<Call> filter) {
    return all().stream().filter(filter).toList();
  }

  public List<Call> writes() {
    return matching(Call::isWrite);
  }

  public synchronized int count() {
    return calls.size();
  }

  public int count(Predicate<Call> filter) {
    return matching(filter).size();
  }

  /** Returns the calls and clears the log, for a run too long to keep them all. */
  public synchronized List<Call> drain() {
    var drained = all();
    clear();
    return drained;
  }

  public synchronized void clear() {
    calls.clear();
  }
}

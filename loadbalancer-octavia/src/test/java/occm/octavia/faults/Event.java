package occm.octavia.faults;

import java.util.List;

/** One step of a history. It does nothing where it does not apply, so any step can be left out. */
interface Event {
  void apply(Environment env);

  /** Several steps with no time between them. */
  record Together(List<Event> events) implements Event {
    @Override
    public void apply(Environment env) {
      events.forEach(event -> event.apply(env));
    }
  }

  /** The controller runs, and only now. If it crashes, the next steps come before its successor. */
  record Wait(int seconds) implements Event {
    @Override
    public void apply(Environment env) {
      env.run(seconds);
    }
  }
}

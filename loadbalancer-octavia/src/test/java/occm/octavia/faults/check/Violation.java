package occm.octavia.faults.check;

/** What the checker found. */
public final class Violation extends AssertionError {
  /** The first five are the safety rules. */
  public enum Rule {
    ABSENT_IS_NOT_UNKNOWN,
    TOUCH_ONLY_OURS,
    FAIL_CLOSED,
    DESTROY_NOTHING_UNASKED,
    ONE_WRITER,
    INVITED_ONLY,
    POLICY_HOLDS,
    ONE_PER_GROUP,
    ONE_REGION,
    PAUSED_WRITES_NOTHING,
    CLOUD_MATCHES,
    READY_IS_TRUE,
    KEEPS_SERVING,
    GATE_IS_TRUE,
    CERTIFICATES_MATCH_USE,
    FIXES_WORK,
    NOTHING_LEFT_OVER,
    STOPS_WRITING,
    NOTHING_STARVES,
    NO_EXCEPTION
  }

  public final Rule rule;

  public Violation(Rule rule, String message) {
    super(rule + ": " + message);
    this.rule = rule;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  static void require(boolean holds, Rule rule, String format, Object... values) {
    if (!holds) {
      throw new Violation(rule, format.formatted(values));
    }
  }
}

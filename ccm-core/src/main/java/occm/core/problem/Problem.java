package occm.core.problem;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Optional;

/**
 * A fault in words for the operator. It never holds a secret.
 *
 * @param cause a sentence on what failed and what was left alone
 * @param fix a sentence on what to do, or empty if waiting is enough
 * @param shortage present if a quota is the cause
 */
public record Problem(
    Reason reason, String cause, String fix, @JsonIgnore Optional<Shortage> shortage) {
  /** What a quota has no room for. */
  public record Shortage(String resource, int amount) {}

  public Problem(Reason reason, String cause, String fix) {
    this(reason, cause, fix, Optional.empty());
  }

  public static Problem ofQuota(Shortage shortage, String cause, String fix) {
    return new Problem(Reason.QUOTA_EXCEEDED, cause, fix, Optional.of(shortage));
  }

  public Problem reworded(String otherCause, String otherFix) {
    return new Problem(reason, otherCause, otherFix, shortage);
  }

  public String message() {
    return fix.isEmpty() ? cause : cause + " " + fix;
  }
}

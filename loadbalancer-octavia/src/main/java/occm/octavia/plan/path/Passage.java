package occm.octavia.plan.path;

import java.util.Optional;
import occm.core.problem.Problem;

/** Whether traffic passes one hop, or a whole path. */
public sealed interface Passage {

  record Open() implements Passage {}

  /** The problem names the rule or route to add. */
  record Closed(Problem why) implements Passage {}

  /** Something on the way is hidden from the project, or admits only some of the senders. */
  record Unknown() implements Passage {}

  /** The passage through this hop and then the next. */
  default Passage and(Passage next) {
    return switch (this) {
      case Open _ -> next;
      case Closed _ -> this;
      case Unknown _ -> next instanceof Closed ? next : this;
    };
  }

  default Optional<Problem> problem() {
    return this instanceof Closed(var why) ? Optional.of(why) : Optional.empty();
  }
}

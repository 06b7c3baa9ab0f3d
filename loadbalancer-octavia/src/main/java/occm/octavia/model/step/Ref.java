package occm.octavia.model.step;

/** Names a resource in a step. */
public sealed interface Ref {
  record Existing(String id) implements Ref {}

  /** What an earlier step of the same plan creates. */
  record ResultOf(int step) implements Ref {}
}

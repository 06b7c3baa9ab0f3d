package occm.octavia.plan.draft;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import occm.octavia.model.spec.Group;
import occm.octavia.model.step.FieldChange;
import occm.octavia.model.stored.Tags;
import org.jspecify.annotations.Nullable;

/**
 * The fields that the controller sets on one resource of type {@code R}. The same rows give a
 * create's body and an update's changes.
 */
public final class FieldTable<R> {
  private final Map<String, @Nullable Object> body = new LinkedHashMap<>();
  private final List<Function<R, FieldChange>> comparisons = new ArrayList<>();
  private final List<String> marks = new ArrayList<>();
  private final Function<R, List<String>> tags;

  /** For a resource without optional fields. */
  public FieldTable() {
    this(_ -> List.of());
  }

  public FieldTable(Function<R, List<String>> tags) {
    this.tags = tags;
  }

  /** A field set only at creation. An empty value is omitted, so Octavia's default applies. */
  public FieldTable<R> fixed(String name, Object value) {
    if (!isEmpty(value)) {
      body.put(name, value);
    }
    return this;
  }

  /** A replacement stays disabled if someone disabled the resource that it replaces. */
  public FieldTable<R> disabledIf(boolean disabled) {
    return disabled ? fixed("admin_state_up", false) : this;
  }

  /** A field that is kept at this value. */
  public FieldTable<R> managed(String name, Object value, Function<R, Object> actual) {
    return merged(name, value, actual, _ -> value);
  }

  /**
   * A field whose update depends on its current value. {@code updated} returns the current value to
   * keep the field, or null to clear it.
   */
  public FieldTable<R> merged(
      String name,
      Object initial,
      Function<R, Object> actual,
      Function<R, @Nullable Object> updated) {
    comparisons.add(found -> new FieldChange(name, actual.apply(found), updated.apply(found)));
    return fixed(name, initial);
  }

  /**
   * A field that is managed only while an annotation sets it or a {@link Tags#marking} tag marks
   * it. An empty value means unset. {@code reset} restores Octavia's default.
   */
  public FieldTable<R> optional(
      String name, Object value, Function<R, Object> actual, @Nullable Object reset) {
    if (isEmpty(value)) {
      var mark = Tags.marking(name);
      return merged(
          name, "", actual, one -> tags.apply(one).contains(mark) ? reset : actual.apply(one));
    }
    marks.add(Tags.marking(name));
    return managed(name, value, actual);
  }

  /** The tags, with those that mark the optional fields that are set. */
  public FieldTable<R> tagged(
      List<String> initial, Function<R, List<String>> kept, List<String> more) {
    var own = Tags.add(marks, more);
    Predicate<String> isOwn = tag -> Tags.marksAField(tag) || Group.isTag(tag);
    return merged(
        "tags", Tags.add(initial, own), tags::apply, one -> Tags.edit(kept.apply(one), isOwn, own));
  }

  public Map<String, @Nullable Object> body() {
    return body;
  }

  public List<FieldChange> changes(R found) {
    return comparisons.stream()
        .map(comparison -> comparison.apply(found))
        .filter(change -> !change.isResent())
        .toList();
  }

  private static boolean isEmpty(Object value) {
    return List.of("", List.of(), Map.of()).contains(value);
  }
}

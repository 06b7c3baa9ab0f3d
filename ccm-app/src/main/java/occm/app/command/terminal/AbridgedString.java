package occm.app.command.terminal;

import occm.core.text.Printable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Cuts a report's strings in JSON. Scripts read them, so the limit is far above any real value. */
final class AbridgedString extends ValueSerializer<String> {
  private static final int LONGEST = 64_000;

  @Override
  public void serialize(String value, JsonGenerator json, SerializationContext context) {
    json.writeString(Printable.abridged(value, LONGEST));
  }

  /** Lets a report leave out a field that is empty. */
  @Override
  public boolean isEmpty(SerializationContext context, String text) {
    return text.isEmpty();
  }
}

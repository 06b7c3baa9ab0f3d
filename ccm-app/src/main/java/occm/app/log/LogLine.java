package occm.app.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import occm.core.problem.ProblemException;
import occm.core.text.Printable;
import tools.jackson.databind.json.JsonMapper;

/**
 * One entry. It is always one line, so text from users or the cloud cannot forge another.
 *
 * @param fields its context, and under {@code err} what was thrown
 */
record LogLine(
    Instant time, Level level, String caller, String message, Map<String, String> fields) {
  private static final DateTimeFormatter KLOG_TIME =
      DateTimeFormatter.ofPattern("MMdd HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final int LONGEST_TEXT = 8000;

  LogLine {
    message = Printable.abridged(message, LONGEST_TEXT);
    fields = new LinkedHashMap<>(fields);
    fields.replaceAll((_, value) -> Printable.abridged(value, LONGEST_TEXT));
  }

  static LogLine of(ILoggingEvent event) {
    var fields = new LinkedHashMap<>(new TreeMap<>(event.getMDCPropertyMap()));
    if (event.getKeyValuePairs() != null) {
      event.getKeyValuePairs().forEach(pair -> fields.put(pair.key, String.valueOf(pair.value)));
    }
    if (event.getThrowableProxy() instanceof ThrowableProxy thrown) {
      fields.put(
          "err",
          thrown.getThrowable() instanceof ProblemException expected
              ? expected.problem().message()
              : ThrowableProxyUtil.asString(thrown).strip());
    }
    var callers = event.getCallerData();
    var caller =
        callers.length == 0 ? "?:0" : callers[0].getFileName() + ":" + callers[0].getLineNumber();
    return new LogLine(
        event.getInstant(),
        event.getLevel(),
        caller,
        String.valueOf(event.getFormattedMessage()),
        fields);
  }

  String asText(long pid) {
    char severity = level.isGreaterOrEqual(Level.WARN) ? level.toString().charAt(0) : 'I';
    var line = new StringBuilder();
    line.append(severity)
        .append(KLOG_TIME.format(time))
        .append(" %7s ".formatted(pid))
        .append(caller);
    line.append("] ").append(message);
    fields.forEach(
        (key, value) ->
            line.append(' ')
                .append(key)
                .append("=\"")
                .append(value.replace("\\", "\\\\").replace("\"", "\\\""))
                .append('"'));
    return printable(line) + "\n";
  }

  /** With the keys of Kubernetes' JSON logs, and {@code level}. */
  String asJson() {
    var entry = new LinkedHashMap<String, Object>();
    entry.put("ts", time.toEpochMilli());
    entry.put("level", level.toString().toLowerCase(Locale.ROOT));
    entry.put("caller", caller);
    entry.put("msg", message);
    if (!level.equals(Level.ERROR)) {
      entry.put("v", Logging.verbosityOf(level));
    }
    fields.forEach(entry::putIfAbsent);
    return printable(JsonMapper.shared().writeValueAsString(entry)) + "\n";
  }

  /** Escapes control characters in a way that is also valid in JSON. */
  private static String printable(CharSequence text) {
    var out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            out.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\u%04x".formatted((int) c));
        default -> out.append(c);
      }
    }
    return out.toString();
  }
}

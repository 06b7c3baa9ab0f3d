package occm.app.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets Logback up from the flags. */
public final class Logging {
  private static final int DEBUG_FROM = 4;
  private static final int TRACE_FROM = 6;

  private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();

  public void write(boolean json) {
    long pid = ProcessHandle.current().pid();
    var appender =
        new UnsynchronizedAppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            var line = LogLine.of(event);
            System.err.writeBytes(
                (json ? line.asJson() : line.asText(pid)).getBytes(StandardCharsets.UTF_8));
          }
        };
    appender.setContext(context);
    appender.start();
    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.detachAndStopAllAppenders();
    root.addAppender(appender);
    root.setLevel(Level.WARN);
  }

  /** Turns the log off, since commands print their own failures. */
  public void silence() {
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
  }

  public void setVerbosity(int verbosity) {
    context
        .getLogger("occm")
        .setLevel(
            verbosity >= TRACE_FROM
                ? Level.TRACE
                : verbosity >= DEBUG_FROM ? Level.DEBUG : Level.INFO);
  }

  static int verbosityOf(Level level) {
    return level.equals(Level.TRACE) ? TRACE_FROM : level.equals(Level.DEBUG) ? DEBUG_FROM : 0;
  }
}

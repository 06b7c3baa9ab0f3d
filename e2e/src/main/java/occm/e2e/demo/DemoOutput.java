package occm.e2e.demo;

import java.io.PrintStream;
import java.util.Locale;

/** Prints the demo's steps, and what the cloud and the cluster do in between. */
final class DemoOutput {
  private final PrintStream out;
  private final boolean colour;
  private final long start = System.nanoTime();

  DemoOutput(PrintStream out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  void step(String title) {
    double seconds = (System.nanoTime() - start) / 1e9;
    out.println("\n" + styled("1", String.format(Locale.ROOT, "[%5.1f s] %s", seconds, title)));
  }

  void result(String text) {
    line(styled("32", text));
  }

  /** Prints a cloud call or an event that happens during a step. */
  void detail(String source, String text) {
    line(styled("2", "%-9s %s".formatted(source, text)));
  }

  void line(String text) {
    out.println(" ".repeat(10) + text);
  }

  private String styled(String code, String text) {
    return colour ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}

package occm.e2e.benchmark;

import java.util.List;

/** Draws the ratios that matter most as SVG bars, on a logarithmic scale. */
final class Chart {
  private static final List<String> COLOURS = List.of("#6baed6", "#08519c", "#d94801");
  private static final int PARITY_X = 290;
  private static final int DECADE = 130;
  private static final int DECADES = 3;
  private static final int BAR = 16;
  private static final int TOP = 64;

  private final StringBuilder shapes = new StringBuilder();

  private Chart() {}

  static String of(List<Comparison> comparisons) {
    return new Chart().draw(comparisons);
  }

  private String draw(List<Comparison> comparisons) {
    var rows = Row.charted();
    int group = (comparisons.size() + 1) * BAR;
    int bottom = TOP + rows.size() * group;
    text(10, 20, "Tuned upstream ÷ ours on the JVM. Right of 1, ours needs less.");
    for (int power = 0; power <= DECADES; power++) {
      rectangle(x(Math.pow(10, power)), TOP - 8, 1, bottom - TOP, power == 0 ? "#555" : "#ddd");
      text(
          x(Math.pow(10, power)) - 4 * (power + 1),
          bottom + 8,
          Figure.exactly(Math.pow(10, power)).show(0));
    }
    for (int size = 0; size < comparisons.size(); size++) {
      var comparison = comparisons.get(size);
      var colour = COLOURS.get(size % COLOURS.size());
      rectangle(10 + 220 * size, 31, 12, 12, colour);
      text(28 + 220 * size, 42, comparison.workload().title());
      for (int line = 0; line < rows.size(); line++) {
        var row = rows.get(line);
        int y = TOP + line * group + size * BAR;
        if (size == 0) {
          text(10, y + BAR, row.title());
        }
        comparison
            .ratio(row, comparison.ours().getFirst())
            .ifPresent(ratio -> bar(y, ratio, colour));
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="800" height="%d" font-family="sans-serif" font-size="13">
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """
        .formatted(bottom + 20, shapes);
  }

  private void bar(int y, Figure ratio, String colour) {
    int end = x(ratio.value());
    rectangle(Math.min(PARITY_X, end), y, Math.abs(end - PARITY_X), BAR - 2, colour);
    int right = Math.max(PARITY_X, end);

    text(right + 6, y + BAR - 4, ratio.showAsRatio());
  }

  private static int x(double ratio) {
    return PARITY_X + (int) (DECADE * Math.log10(ratio));
  }

  private void rectangle(int x, int y, int width, int height, String colour) {
    shapes.append(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n"
            .formatted(x, y, width, height, colour));
  }

  private void text(int x, int y, String text) {
    shapes.append("<text x=\"%d\" y=\"%d\">%s</text>\n".formatted(x, y, text));
  }
}

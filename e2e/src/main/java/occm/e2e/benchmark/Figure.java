package occm.e2e.benchmark;

import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A measured value. It is a lower bound if its phase was cut off. */
record Figure(double value, boolean lowerBound) {
  static Figure exactly(double value) {
    return new Figure(value, false);
  }

  static Figure seconds(Duration time, boolean lowerBound) {
    return new Figure(time.toMillis() / 1000.0, lowerBound);
  }

  /** The median, which is only a lower bound if a figure at or below it is. */
  static Optional<Figure> median(Stream<Figure> figures) {
    var sorted = figures.sorted(Comparator.comparingDouble(Figure::value)).toList();
    if (sorted.isEmpty()) {
      return Optional.empty();
    }
    int middle = sorted.size() / 2;
    return Optional.of(
        new Figure(
            (sorted.get((sorted.size() - 1) / 2).value + sorted.get(middle).value) / 2,
            sorted.subList(0, middle + 1).stream().anyMatch(Figure::lowerBound)));
  }

  /** The quotient; empty if the divisor is zero or only a lower bound. */
  Optional<Figure> over(Figure divisor) {
    return divisor.value > 0 && !divisor.lowerBound
        ? Optional.of(new Figure(value / divisor.value, lowerBound))
        : Optional.empty();
  }

  String show(int decimals) {
    return (lowerBound ? "more than " : "")
        + String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  String showAsRatio() {
    return show(value < 10 ? 2 : value < 100 ? 1 : 0);
  }
}

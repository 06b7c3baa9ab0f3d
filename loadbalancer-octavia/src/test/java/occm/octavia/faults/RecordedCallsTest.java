package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.model.ServiceClasses;
import occm.sim.Call;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares all that a transition shows to the outside with a file: its plan, each write to the
 * cloud with its body, each write to Kubernetes and each event. {@code -Drecord} rewrites the
 * files.
 */
class RecordedCallsTest {
  private static final Path FOLDER = Path.of("src/test/resources/recorded");
  private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-?[0-9a-f]{4}){4}[0-9a-f]{8}");
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS).build();

  static Stream<Transition> transitions() {
    return Stream.concat(Transition.all().stream(), Transition.inReportMode().stream());
  }

  @ParameterizedTest
  @MethodSource("transitions")
  void aTransitionPlansAndWritesWhatWasRecorded(Transition transition) throws IOException {
    var file =
        FOLDER.resolve(
            transition.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-") + ".txt");
    var actual = withNumberedIds(String.join("\n", play(transition)) + "\n");
    if (Boolean.getBoolean("record")) {
      Files.writeString(file, actual);
    }

    assertThat(file).as("run with -Drecord if the change is meant").hasContent(actual);
  }

  private static List<String> play(Transition transition) {
    var env = new Environment(new History(0, transition.setup(), List.of()), Interceptor.NONE);
    env.play(transition.past());
    env.play(List.of(transition.change()));

    var lines = new ArrayList<String>();
    for (var service : env.kube.services()) {
      if (ServiceClasses.DEFAULT.needsController(service)) {
        var plan = env.operator().plan(service.name().toString()).plan();
        lines.add("# Plan for " + service.name());
        plan.steps().forEach(step -> lines.add(step.describe() + " [" + plan.impactOf(step) + "]"));
        plan.errors().forEach(error -> lines.add("error: " + error.message()));
        plan.warnings().forEach(warning -> lines.add("warning: " + warning.message()));
      }
    }

    env.cloud.calls().clear();
    env.checker.trace.clear();
    env.kube.events.clear();
    env.run(40);

    lines.add("# Writes to the cloud");
    env.cloud.calls().writes().forEach(call -> lines.add(text(call)));
    lines.add("# Writes to Kubernetes");
    env.checker.trace.stream().filter(line -> !line.matches(".* -> \\d{3} .*")).forEach(lines::add);
    lines.add("# Events");
    env.kube.events.forEach(
        event -> lines.add(event.service() + " " + event.reason() + ": " + event.message()));
    return lines;
  }

  private static String text(Call call) {
    return call.body().isEmpty()
        ? call.toString()
        : call + " " + JSON.writeValueAsString(JSON.readValue(call.body(), Map.class));
  }

  /**
   * The simulator draws IDs at random, so one more call would otherwise change every later line.
   */
  private static String withNumberedIds(String text) {
    var numbers = new HashMap<String, Integer>();
    return UUID.matcher(text)
        .replaceAll(id -> "#" + numbers.computeIfAbsent(id.group(), _ -> numbers.size() + 1));
  }
}

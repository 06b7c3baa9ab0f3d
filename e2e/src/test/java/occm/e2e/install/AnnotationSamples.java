package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Repository;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Values for every annotation of the reference page, which another test holds to the catalogue:
 * those of its type's table, and seeded splices of them.
 */
final class AnnotationSamples {
  private static final int SEEDED = 6;
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `([^`]+)`([ †‡]*) \\| ([^|]+) \\|.*\\|.*\\|.*\\|$");
  private static final Pattern REPEAT = Pattern.compile("<(\\d+)\\*(.+?)>");
  private static final String TYPED = "019afZ_-+.,:/ \n\u00a0";

  private AnnotationSamples() {}

  /**
   * By the annotation's name. One that takes a suffix is there three times: plain, {@code .80} and
   * {@code .http}.
   */
  static Map<String, List<String>> all() throws IOException {
    var table =
        new YAMLMapper()
            .readTree(
                Repository.file("loadbalancer-octavia/src/test/resources/annotation-values.yaml"));
    var random = new Random(1);
    var samples = new LinkedHashMap<String, List<String>>();
    for (var row :
        ROW.matcher(Files.readString(Repository.file("docs/reference/annotations.md")))
            .results()
            .toList()) {
      var name =
          row.group(1).contains("/") ? row.group(1) : "loadbalancer.openstack.org/" + row.group(1);
      var listed =
          table
              .path(row.group(3))
              .valueStream()
              .flatMap(JsonNode::valueStream)
              .map(
                  value ->
                      REPEAT
                          .matcher(value.asString())
                          .replaceAll(
                              found -> found.group(2).repeat(Integer.parseInt(found.group(1)))))
              .toList();
      assertThat(listed)
          .as("The values of \"%s\" in annotation-values.yaml", row.group(3))
          .isNotEmpty();
      Supplier<Stream<String>> seeded =
          () -> Stream.generate(() -> splice(listed, random)).limit(SEEDED);
      samples.put(
          name,
          Stream.of(Stream.of(""), listed.stream(), seeded.get())
              .flatMap(values -> values)
              .toList());
      if (row.group(2).contains("‡")) {
        samples.put(name + ".80", Stream.concat(Stream.of(""), seeded.get()).toList());
        samples.put(name + ".http", List.of(listed.getFirst(), listed.getLast()));
      }
    }
    return samples;
  }

  /** The start of one value, perhaps a stray character, and the end of another. */
  private static String splice(List<String> values, Random random) {
    var one = values.get(random.nextInt(values.size()));
    var other = random.nextBoolean() ? one : values.get(random.nextInt(values.size()));
    int cut = random.nextInt(one.length() + 1);
    var stray =
        random.nextBoolean() ? "" : String.valueOf(TYPED.charAt(random.nextInt(TYPED.length())));
    return one.substring(0, cut) + stray + other.substring(Math.min(cut, other.length()));
  }
}

package occm.e2e.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import occm.e2e.Folder;
import occm.e2e.Program;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lists the settings that a build declares, one fact on each line. The help and the two reference
 * pages are generated from the catalogues that the controller parses with, and other tests fail if
 * a page is stale.
 */
final class DeclaredInterface {
  private DeclaredInterface() {}

  /** An ignored flag is only accepted, so that it may gain an effect later but none may lose it. */
  static List<String> flags(Path launcher) {
    var lines = new ArrayList<String>();
    for (var command : List.of("controller", "check", "plan", "explain", "orphans")) {
      var words =
          command.equals("controller")
              ? List.of(launcher.toString(), "--help")
              : List.of(launcher.toString(), command, "--help");
      var java = Map.of("JAVA_HOME", System.getProperty("java.home"));
      var help = Program.start(Folder.create("help"), words, java).output();
      var parts = help.split("Accepted and ignored:");
      for (var entry : matches("(?m)^  (--.*)$", parts[0])) {
        var flag = entry.split(" ")[0];
        lines.add(command + " accepts " + flag);
        lines.add(command + " uses " + flag);
        matches("\\(default (.*)\\)", entry)
            .forEach(value -> lines.add(command + " defaults " + flag + " to " + value));
      }
      if (parts.length > 1) {
        matches("(--[\\w-]+)", parts[1]).forEach(flag -> lines.add(command + " accepts " + flag));
      }
    }
    return lines;
  }

  static List<String> cloudConfKeys(Path checkout) throws IOException {
    var lines = new ArrayList<String>();
    var page = Files.readString(checkout.resolve("docs/reference/cloud-conf.md"));
    for (var part : page.split("\n## ")) {
      for (var section : matches("^`(\\[.*])`", part)) {
        settings(part).forEach(line -> lines.add(section + " " + line));
        matches("Also read as `(.+?)`", part).forEach(alias -> lines.add(section + " " + alias));
      }
    }
    return lines;
  }

  static List<String> annotations(Path checkout) throws IOException {
    return settings(Files.readString(checkout.resolve("docs/reference/annotations.md")));
  }

  /** Each value in the schema, and each top-level value that a template reads. */
  static List<String> chartValues(Path checkout) throws IOException {
    var chart = checkout.resolve("manifests/chart");
    var lines = new ArrayList<String>();
    addProperties("", JsonMapper.shared().readTree(chart.resolve("values.schema.json")), lines);
    try (var templates = Files.list(chart.resolve("templates"))) {
      for (var template : templates.toList()) {
        matches("\\.Values\\.(\\w+)", Files.readString(template))
            .forEach(name -> lines.add("uses " + name));
      }
    }
    return lines;
  }

  static List<String> documentedMetrics(Path checkout) throws IOException {
    var page = Files.readString(checkout.resolve("docs/metrics.md")).split("\n## Metrics")[1];
    return matches("(?m)^\\| (`[^|]+)", page).stream()
        .flatMap(cell -> matches("`(\\w+)`", cell).stream())
        .toList();
  }

  /** From a reference's tables: each name, and its default where the third column has one. */
  private static List<String> settings(String markdown) {
    var lines = new ArrayList<String>();
    for (var row : matches("(?m)^\\| (`.*)$", markdown)) {
      var cells = row.split("\\|");
      var name = cells[0].split("`")[1];
      lines.add(name);
      if (cells.length > 2) {
        matches("`(.+)`", cells[2]).forEach(value -> lines.add(name + " defaults to " + value));
      }
    }
    return lines;
  }

  private static void addProperties(String prefix, JsonNode schema, List<String> lines) {
    for (var property : schema.path("properties").properties()) {
      lines.add("accepts " + prefix + property.getKey());
      addProperties(prefix + property.getKey() + ".", property.getValue(), lines);
    }
  }

  /** The first group of each match. */
  static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}

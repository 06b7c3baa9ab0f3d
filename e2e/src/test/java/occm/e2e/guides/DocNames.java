package occm.e2e.guides;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the classes, files and headings that a page names and a checkout does not have. */
final class DocNames {
  private static final Pattern FENCED = Pattern.compile("(?s)```.*?```");
  private static final Pattern CODE = Pattern.compile("`([^`\n]+)`");
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  /** {@code Planner}, {@code plan/Planner.java}, {@code @GuideTest} or {@code Polling.await}. */
  private static final Pattern CLASS =
      Pattern.compile("^@?(?:[a-z]\\w*[/.])*([A-Z]+[a-z][A-Za-z0-9]*)(?:\\.\\w+)?(?:\\(.*\\))?$");

  private static final Pattern FILE =
      Pattern.compile("[\\w./-]*\\w\\.(java|md|sh|xml|ya?ml|json|conf|svg|txt|options)");
  private static final Pattern DECLARATION =
      Pattern.compile("\\b(?:class|interface|enum|record) ([A-Z]\\w*)");
  private static final Pattern STRING = Pattern.compile("\"([A-Z]\\w+)\"");
  private static final Pattern ALERT = Pattern.compile("alert: (\\w+)");

  /** What builds and tools leave in a checkout. */
  private static final Set<String> UNTRACKED = Set.of("target", ".git", ".tools", ".idea");

  private final Path root;
  private final List<String> paths = new ArrayList<>();

  /**
   * Classes by simple name, and what is spelt like one: alerts, and the product's one-word strings,
   * such as the reasons of events.
   */
  private final Set<String> names = new HashSet<>();

  DocNames(Path root) throws IOException {
    this.root = root;
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (!folder.equals(root) && UNTRACKED.contains(folder.getFileName().toString())) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            paths.add("/" + root.relativize(folder));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            add(file);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void add(Path file) {
    var path = "/" + root.relativize(file);
    paths.add(path);
    if (path.endsWith(".java")) {
      var source = read(file);
      matches(DECLARATION, source).forEach(names::add);
      if (path.contains("/src/main/")) {
        matches(STRING, source).forEach(names::add);
      }
    } else if (path.endsWith("/alerts.yaml")) {
      matches(ALERT, read(file)).forEach(names::add);
    }
  }

  /** README.md and the pages under docs. The changelog may name what has gone. */
  List<String> pages() {
    return paths.stream()
        .filter(path -> path.matches("/README\\.md|/docs/.*\\.md"))
        .map(path -> path.substring(1))
        .sorted()
        .toList();
  }

  /** The code spans and links of this page that lead nowhere. */
  List<String> missingFrom(String page) {
    var file = root.resolve(page);
    var prose = prose(file);
    return Stream.concat(
            matches(CODE, prose).filter(span -> !exists(span, prose)),
            matches(LINK, prose).filter(link -> !resolves(file, link)))
        .distinct()
        .toList();
  }

  private boolean exists(String span, String prose) {
    var type = CLASS.matcher(span);
    if (type.matches() && (span.endsWith(".java") || !FILE.matcher(span).matches())) {
      return names.contains(type.group(1));
    }
    var path = span.replaceAll("^\\./|/$", "");
    if (FILE.matcher(span).matches()) {
      // A guide's reader makes the files that it says to save.
      return paths.stream().anyMatch(known -> known.endsWith("/" + path))
          || Pattern.compile("[Ss]ave [^\n]*as `" + Pattern.quote(span)).matcher(prose).find();
    }
    var inCheckout =
        span.matches("[\\w.-]+(/[\\w.-]+)+/?")
            && (span.startsWith("./") || paths.contains("/" + path.split("/", -1)[0]))
            && Stream.of(path.split("/", -1)).noneMatch(UNTRACKED::contains);
    return !inCheckout || paths.contains("/" + path);
  }

  private static boolean resolves(Path page, String link) {
    var parts = link.split("#", 2);
    var target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  /** The anchors that GitHub gives the page's headings. */
  private static Set<String> anchors(Path page) {
    return matches(HEADING, prose(page))
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .collect(toSet());
  }

  private static String prose(Path page) {
    return FENCED.matcher(read(page)).replaceAll("");
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

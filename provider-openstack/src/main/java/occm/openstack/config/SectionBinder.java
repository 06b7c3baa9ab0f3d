package occm.openstack.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.settings.ValueType.Kind;
import occm.core.text.GoDuration;
import occm.core.text.NearestName;
import occm.core.text.Printable;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.Statement.Comment;
import occm.openstack.config.Statement.Entry;

/** Checks the entries of one section against its keys, and collects those that count. */
final class SectionBinder {
  private final SectionSpec spec;
  private final List<SectionSpec> catalogue;
  private final ConfigProblems problems;
  private final Map<String, List<Entry>> exact = new HashMap<>();
  private final Map<String, List<Entry>> respelt = new HashMap<>();

  SectionBinder(SectionSpec spec, List<SectionSpec> catalogue, ConfigProblems problems) {
    this.spec = spec;
    this.catalogue = catalogue;
    this.problems = problems;
  }

  void add(Entry entry) {
    var word = ConfigTypes.word(entry.key());
    spec.key(word)
        .ifPresentOrElse(
            key -> bind(key, withoutInvisibleEnds(key, entry)), () -> ignore(word, entry));
  }

  /**
   * Upstream's spelling of a key wins over any other, so a file that works with upstream means the
   * same here.
   */
  ConfigSection section() {
    var entries = new HashMap<>(respelt);
    exact.forEach(
        (name, written) -> {
          if (written.stream().anyMatch(entry -> !entry.value().equals(Optional.of("")))
              || !entries.containsKey(name)) {
            entries.put(name, written);
          }
        });
    return new ConfigSection(problems.file(), problems.file(), entries);
  }

  /** Secrets are left as they are, and a warning would reveal part of one. */
  private Entry withoutInvisibleEnds(ConfigKey<?> key, Entry entry) {
    var value = entry.value().orElse("");
    var found = Invisible.firstIn(value);
    if (key.type().kind() == Kind.SECRET || found.isEmpty()) {
      return entry;
    }
    var stripped = Invisible.strip(value);
    if (stripped.equals(value)) {
      warn(
          key,
          entry,
          "has %s, which counts as part of it. Retype the line unless that is meant."
              .formatted(found.get()),
          Upstream.AGREES);
      return entry;
    }
    warn(
        key,
        entry,
        "has %s. At either end of a value it is dropped, but the Go controller keeps it. Retype the line."
            .formatted(found.get()),
        Upstream.READS_DIFFERENTLY);
    return new Entry(entry.line(), entry.key(), Optional.of(stripped), entry.comment());
  }

  private void bind(ConfigKey<?> key, Entry entry) {
    var kind = key.type().kind();
    boolean isExact = entry.key().equalsIgnoreCase(key.name());
    if (!isExact) {
      boolean refused = entry.key().contains("_");
      problems.warn(
          entry.line(),
          "%s is read as %s, unless that is set too.%s Rename it."
              .formatted(entry.key(), key.name(), refused ? "" : " The Go controller ignores it."),
          refused
              ? Upstream.REFUSES
              : spec.name().equals(RegionKeys.SECTION)
                  ? Upstream.AGREES
                  : Upstream.READS_DIFFERENTLY);
    }
    check(key, entry);
    var counted = (isExact ? exact : respelt).computeIfAbsent(key.name(), _ -> new ArrayList<>());
    boolean addsUp = kind == Kind.REPEATED || kind == Kind.LIST;
    if (!addsUp
        && !counted.isEmpty()
        && !meaningOf(key, counted.getLast()).equals(meaningOf(key, entry))) {
      warn(
          key,
          entry,
          "takes one value, so line %d has no effect. Remove one of the two."
              .formatted(counted.getLast().line()),
          Upstream.AGREES);
    }
    if (!addsUp || entry.value().isEmpty()) {
      counted.clear();
    }
    if (kind != Kind.REPEATED || entry.value().isPresent()) {
      counted.add(entry);
    }
  }

  private static Optional<?> meaningOf(ConfigKey<?> key, Entry entry) {
    return key.type().parse(entry.value().orElse("true"));
  }

  private void check(ConfigKey<?> key, Entry entry) {
    var kind = key.type().kind();
    if (kind == Kind.SECRET && entry.comment() == Comment.TOUCHING) {
      warn(
          key,
          entry,
          "ends at a # or ; that starts a comment. If that is part of the secret, put the whole"
              + " value in double quotes.",
          Upstream.AGREES);
    }
    if (entry.value().isEmpty()) {
      if (kind != Kind.SWITCH && kind != Kind.REPEATED) {
        throw problems.error(
            entry.line(), key.name() + " has no value.", "Write " + key.name() + " = \"value\".");
      }
    } else if (entry.value().get().isEmpty()) {
      checkEmpty(key, entry);
    } else {
      checkValue(key, entry, entry.value().get());
    }
  }

  private void checkValue(ConfigKey<?> key, Entry entry, String text) {
    if (key.type().parse(text).isEmpty()) {
      var invisible = Invisible.firstIn(text).map(found -> ", and has " + found).orElse("");
      throw problems.error(
          entry.line(),
          "%s must be %s%s.".formatted(key.name(), key.type().expected(), invisible),
          "Correct the value, or remove the line.");
    }
    if (key.type().kind() == Kind.DURATION && GoDuration.parse(text).isEmpty()) {
      warn(key, entry, "has no unit, and is read as " + text + "s.", Upstream.REFUSES);
    }
    key.warning().apply(text).ifPresent(odd -> warn(key, entry, odd.text(), odd.upstream()));
  }

  private void checkEmpty(ConfigKey<?> key, Entry entry) {
    switch (key.type().kind()) {
      case TEXT, SECRET -> {}
      case SWITCH, ENUM, INTEGER, NUMBER, DURATION, ADDRESS ->
          warn(key, entry, "is empty, so its default applies.", Upstream.REFUSES);
      case LIST, REPEATED ->
          warn(
              key,
              entry,
              "is empty, and adds nothing to the list. The Go controller adds an empty name, which"
                  + " nothing matches. Remove the line.",
              Upstream.READS_DIFFERENTLY);
    }
  }

  private void warn(ConfigKey<?> key, Entry entry, String remark, Upstream upstream) {
    problems.warn(
        entry.line(),
        key.name() + " " + remark,
        key.extension() || spec.name().equals(RegionKeys.SECTION) ? Upstream.AGREES : upstream);
  }

  private void ignore(String word, Entry entry) {
    var upstream = ConfigProblems.upstreamOnUnknown(entry.key());
    var advice = spec.retired().get(word);
    if (advice != null) {
      problems.warn(entry.line(), entry.key() + " no longer has any effect. " + advice, upstream);
      return;
    }
    MisspeltRestriction.of(entry, problems.file(), catalogue)
        .ifPresent(problems.misspeltRestrictions::add);
    var hint = hintFor(word);
    // The second line of a wrapped secret looks like a key with no value, or with Base64's =
    // padding. Do not print it.
    boolean mayBeSecret = hint.isEmpty() && entry.value().orElse("").matches("=*+");
    var subject = mayBeSecret ? "this" : Printable.line(entry.key(), 60);
    if (spec.strict()) {
      throw problems.error(
          entry.line(),
          "%s is not a key of %s.".formatted(subject, spec.header()),
          ("Correct or remove the line." + hint));
    }
    problems.warn(
        entry.line(),
        "%s is not a key of %s, and is ignored.%s".formatted(subject, spec.header(), hint),
        upstream);
  }

  private String hintFor(String word) {
    var home = catalogue.stream().filter(other -> other.key(word).isPresent()).findFirst();
    var names =
        Stream.concat(spec.keys().stream().map(ConfigKey::name), spec.aliases().keySet().stream());
    return home.map(section -> " It belongs in " + section.header() + ".")
        .or(
            () ->
                NearestName.to(word, names.toList())
                    .flatMap(spec::key)
                    .map(key -> " Did you mean " + key.name() + "?"))
        .orElse("");
  }
}

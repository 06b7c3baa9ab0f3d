package occm.openstack.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.core.text.NearestName;
import occm.core.text.Printable;
import occm.openstack.config.ConfigWarning.Upstream;
import occm.openstack.config.Statement.Entry;
import occm.openstack.config.Statement.Header;

/** A cloud.conf whose every value has been checked. Loading throws {@link ConfigException}. */
public final class CloudConfig {
  private final List<SectionSpec> catalogue;
  private final ConfigProblems problems;

  /** By section name, then by subsection, which is empty for a plain section. */
  private final Map<String, Map<String, SectionBinder>> binders;

  /** The first header of each [Region] section, in the order of the file. */
  private final Map<String, Header> regions;

  /** Present if this is the file as that section's region reads it. */
  private final Optional<Header> region;

  private CloudConfig(CloudConfig whole, Header region) {
    this.catalogue = whole.catalogue;
    this.problems = whole.problems;
    this.binders = whole.binders;
    this.regions = whole.regions;
    this.region = Optional.of(region);
  }

  private CloudConfig(String text, List<SectionSpec> others, ConfigProblems problems) {
    this.catalogue = catalogue(others);
    this.problems = problems;
    this.binders = new HashMap<>();
    this.regions = new LinkedHashMap<>();
    this.region = Optional.empty();
    Optional<SectionBinder> open = Optional.empty();
    for (var statement : ConfParser.parse(problems.file(), text)) {
      switch (statement) {
        case Header header -> open = open(header);
        case Entry entry -> open.ifPresentOrElse(binder -> binder.add(entry), () -> skip(entry));
      }
    }
  }

  /** Knows [Global], [Metadata], [Region] and the sections of {@code others}. */
  public static CloudConfig load(Path path, List<SectionSpec> others) {
    var file = TextFile.read(path, "--cloud-config");
    var problems = new ConfigProblems(path.toString());
    if (!file.isPlainUtf8()) {
      problems.warn(
          1,
          "the file has a byte-order mark or is not UTF-8. Save it as plain UTF-8.",
          Upstream.REFUSES);
    }
    return new CloudConfig(file.text(), others, problems);
  }

  public static CloudConfig parse(String text, List<SectionSpec> others) {
    return new CloudConfig(text, others, new ConfigProblems("cloud.conf"));
  }

  private static List<SectionSpec> catalogue(List<SectionSpec> others) {
    var plain =
        Stream.concat(Stream.of(GlobalKeys.SECTION, MetadataKeys.SECTION), others.stream())
            .distinct()
            .toList();
    return Stream.concat(plain.stream(), Stream.of(RegionKeys.section(plain))).toList();
  }

  /** All defaults if the file lacks the section. */
  public ConfigSection section(SectionSpec spec) {
    var shared = section(spec, "");
    if (region.isEmpty() || !RegionKeys.OVERRIDDEN.contains(spec.name())) {
      return shared;
    }
    var own = section(catalogue.getLast(), region.get().subsection());
    return new ConfigSection(
        problems.file(), place(), RegionKeys.overlay(spec, shared, region.get(), own));
  }

  /** The file as each [Region] section's region reads it, by name, in the order of the file. */
  public Map<String, CloudConfig> regions() {
    var views = new LinkedHashMap<String, CloudConfig>();
    regions.forEach((name, header) -> views.put(name, new CloudConfig(this, header)));
    return Collections.unmodifiableMap(views);
  }

  /** The file, and for one of {@link #regions} the line of its header, to start a message with. */
  public String place() {
    return problems.file() + region.map(header -> ":" + header.line()).orElse("");
  }

  private ConfigSection section(SectionSpec spec, String subsection) {
    var binder = bindersOf(spec).get(subsection);
    return binder == null
        ? new ConfigSection(problems.file(), problems.file(), Map.of())
        : binder.section();
  }

  /** By their names, which are case-sensitive, in the order of the file. */
  public Map<String, ConfigSection> subsections(SectionSpec spec) {
    var sections = new LinkedHashMap<String, ConfigSection>();
    bindersOf(spec).forEach((name, binder) -> sections.put(name, binder.section()));
    return Collections.unmodifiableMap(sections);
  }

  public List<ConfigWarning> warnings() {
    return problems.warnings();
  }

  /** Leaves out a typo whose key is also set in its right spelling. */
  public List<MisspeltRestriction> misspeltRestrictions() {
    return problems.misspeltRestrictions.stream()
        .filter(
            typo ->
                catalogue.stream()
                    .filter(spec -> !spec.hasSubsections())
                    .noneMatch(
                        spec -> spec.key(typo.meant()).filter(section(spec)::isSet).isPresent()))
        .toList();
  }

  /** Each key that reads differently in {@code other}, as {@code [Section] key}. */
  public List<String> keysChangedIn(CloudConfig other, Predicate<ConfigKey<?>> ofInterest) {
    var changed = new ArrayList<String>();
    for (var spec : catalogue) {
      var subsections = new TreeSet<>(bindersOf(spec).keySet());
      subsections.addAll(other.bindersOf(spec).keySet());
      for (var name : subsections) {
        var before = section(spec, name);
        var after = other.section(spec, name);
        var header = spec.name() + (name.isEmpty() ? "" : " \"" + Printable.line(name, 60) + "\"");
        spec.keys().stream()
            .filter(key -> ofInterest.test(key) && !before.get(key).equals(after.get(key)))
            .forEach(key -> changed.add("[" + header + "] " + key.name()));
      }
    }
    return changed;
  }

  private Map<String, SectionBinder> bindersOf(SectionSpec spec) {
    if (catalogue.stream().noneMatch(known -> known.name().equals(spec.name()))) {
      throw new IllegalArgumentException("The file was loaded without " + spec.header());
    }
    return binders.getOrDefault(spec.name(), Map.of());
  }

  private Optional<SectionBinder> open(Header header) {
    var known =
        catalogue.stream().filter(spec -> spec.name().equalsIgnoreCase(header.name())).findAny();
    if (known.isEmpty()) {
      MisspeltRestriction.of(header, problems.file(), catalogue)
          .ifPresent(problems.misspeltRestrictions::add);
      problems.warn(
          header.line(),
          whyIgnored(header.name()),
          ConfigProblems.upstreamOnUnknown(header.name()));
      return Optional.empty();
    }
    var spec = known.get();
    if (spec.name().equals(RegionKeys.SECTION)) {
      RegionKeys.checkName(header, problems);
      regions.putIfAbsent(header.subsection(), header);
    }
    if (spec.hasSubsections() == header.subsection().isEmpty()) {
      if (spec.strict()) {
        throw problems.error(
            header.line(), "this header is wrong.", "Write it as " + spec.header() + ".");
      }
      problems.warn(
          header.line(),
          "this section is ignored. Write its header as " + spec.header() + ".",
          Upstream.AGREES);
      return Optional.empty();
    }
    return Optional.of(
        binders
            .computeIfAbsent(spec.name(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(
                header.subsection(), _ -> new SectionBinder(spec, catalogue, problems)));
  }

  private String whyIgnored(String section) {
    if (section.equalsIgnoreCase("BlockStorage")) {
      return "[BlockStorage] is for the Cinder CSI driver, and is ignored here.";
    }
    return "[%s] is not a known section, and is ignored.".formatted(Printable.line(section, 60))
        + NearestName.to(section, catalogue.stream().map(SectionSpec::name).toList())
            .map(name -> " Did you mean [" + name + "]?")
            .orElse("");
  }

  private void skip(Entry entry) {
    MisspeltRestriction.of(entry, problems.file(), catalogue)
        .ifPresent(problems.misspeltRestrictions::add);
    if (ConfigProblems.upstreamOnUnknown(entry.key()) == Upstream.REFUSES) {
      problems.warn(entry.line(), "this ignored key has _ in its name.", Upstream.REFUSES);
    }
  }
}

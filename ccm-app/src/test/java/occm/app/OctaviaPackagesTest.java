package occm.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the table of packages in docs/architecture.md. */
class OctaviaPackagesTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("occm.octavia", "occm.openstack");

  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "model",
          Set.of(),
          "settings",
          Set.of("model"),
          "ownership",
          Set.of("model"),
          "plan",
          Set.of("model", "ownership"),
          "cloud",
          Set.of("model"),
          "reconcile",
          Set.of("model", "ownership", "plan", "cloud"),
          "service",
          Set.of("model", "settings", "ownership", "plan", "reconcile"),
          "region",
          Set.of("model", "ownership", "plan", "cloud", "reconcile", "service"),
          "inspect",
          Set.of("model", "settings", "ownership", "plan", "cloud", "reconcile", "service"));

  /** Within {@code plan}, which may itself use them all. */
  private static final Map<String, Set<String>> PLANNERS_MAY_USE =
      Map.of(
          "plan.draft",
          Set.of(),
          "plan.placement",
          Set.of("plan.draft"),
          "plan.certificate",
          Set.of("plan.draft"),
          "plan.pool",
          Set.of("plan.draft", "plan.placement", "plan.certificate"),
          "plan.floatingip",
          Set.of("plan.draft", "plan.placement"),
          "plan.securitygroup",
          Set.of("plan.draft", "plan.placement"),
          "plan.listener",
          Set.of("plan.draft", "plan.placement", "plan.pool", "plan.certificate"),
          "plan.path",
          Set.of("plan.draft", "plan.placement", "plan.pool", "plan.securitygroup"),
          "plan.check",
          Set.of(
              "plan.path",
              "plan.draft",
              "plan.placement",
              "plan.pool",
              "plan.listener",
              "plan.certificate",
              "plan.securitygroup"));

  private static final int MOST_FILES = 20;

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "occm.octavia." + name + "..").toArray(String[]::new);
  }

  static Set<String> names() {
    return new TreeSet<>(MAY_USE.keySet());
  }

  @Test
  void thereAreNoOtherPackages() {
    var found =
        CLASSES.stream()
            .map(JavaClass::getPackageName)
            .filter(name -> name.startsWith("occm.octavia."));

    assertThat(found.map(name -> name.split("\\.")[2]).distinct())
        .containsExactlyInAnyOrderElementsOf(names());
  }

  @ParameterizedTest
  @MethodSource("names")
  void aPackageUsesOnlyThoseThatItMay(String name) {
    var forbidden =
        names().stream().filter(other -> !other.equals(name) && !MAY_USE.get(name).contains(other));

    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of(name)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(forbidden))
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("occm.octavia")
        .check(CLASSES);
  }

  @Test
  void aResourcesPlannersUseOnlyThoseThatTheyMay() {
    for (var type : CLASSES.that(resideInAPackage("occm.octavia.plan.*"))) {
      var own = type.getPackageName().substring("occm.octavia.".length());
      assertThat(type.getDirectDependenciesFromSelf())
          .as(type.getName())
          .map(
              dependency ->
                  dependency.getTargetClass().getPackageName().replace("occm.octavia.", ""))
          .filteredOn(name -> name.startsWith("plan") && !name.equals(own))
          .isSubsetOf(PLANNERS_MAY_USE.get(own));
    }
  }

  @Test
  void noPackageHasOverTwentyFiles() {
    var files =
        CLASSES.stream()
            .filter(
                type -> type.isTopLevelClass() && type.getPackageName().startsWith("occm.octavia"))
            .collect(groupingBy(JavaClass::getPackageName, counting()));

    assertThat(files)
        .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(MOST_FILES));
  }

  @Test
  void onlyTheReconcilerDecidesWhenToReadAfresh() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Reconciler")
        .and()
        .doNotHaveSimpleName("ReadCache")
        .should()
        .callMethodWhere(
            describe(
                "chooses between old and fresh reads",
                call ->
                    call.getTargetOwner().getSimpleName().equals("ReadCache")
                        && call.getName().matches("begin.*|renew.*|distrust")))
        .check(CLASSES);
  }

  @Test
  void onlyServiceRegionAndInspectSeeKubernetesObjects() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(Stream.of("model", "settings", "ownership", "plan", "cloud", "reconcile")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("occm.core.model..", "occm.core.service..", "occm.core.events..")
        .check(CLASSES);
  }

  @Test
  void thePurePackagesHaveNoClientNoClockAndNoLog() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of("model", "settings", "ownership", "plan")))
        .should()
        .dependOnClassesThat(describe("are clients of OpenStack", OctaviaPackagesTest::isClient))
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "occm.core.time..",
            "occm.core.queue..",
            "org.slf4j..",
            "io.micrometer..",
            "java.nio.file..",
            "java.net..")
        .check(CLASSES);
  }

  /** The provider's other types are the records that its clients return, and cloud.conf. */
  private static boolean isClient(JavaClass type) {
    return type.getPackageName().startsWith("occm.openstack.")
        && !type.getPackageName().equals("occm.openstack.config")
        && !type.isRecord()
        && !type.isEnum();
  }
}

package occm.octavia.region;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.Service;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.core.text.Printable;
import occm.octavia.model.stored.SavedRegion;
import occm.octavia.model.stored.StateAnnotation;

/**
 * Decides a Service's region. It is where the load balancer is, whatever the annotation says, until
 * the user confirms a move.
 *
 * @param regions the configured ones, with that of [Global] first
 */
record RegionPlanner(List<String> regions, RegionFields fields, Known known) {
  /** A decision, or what must be read before there can be one. */
  sealed interface Result permits RegionDecision, FindIn, TryIn {}

  /** Asks whether the region holds a load balancer of the Service. */
  record FindIn(String region) implements Result {}

  /** Asks for a dry run of the Service in the region, as it would be after a move. */
  record TryIn(String region, Service moved) implements Result {}

  /** The answer to {@link FindIn}. */
  sealed interface Presence {
    record Found(String loadBalancerId) implements Presence {}

    record Absent() implements Presence {}

    record Unreachable(Problem problem) implements Presence {}
  }

  /** The answer to {@link TryIn}, with the stricter of the cluster's and the Service's mode. */
  record Trial(List<Problem> errors, Mode mode) {}

  /** What has been read so far. */
  record Known(Map<String, Presence> byRegion, Optional<Trial> trial) {}

  static String wantedBy(Service service, List<String> regions) {
    return orGlobal(new RegionFields(service).text(RegionFields.REGION), regions);
  }

  static String orGlobal(String region, List<String> regions) {
    return region.isEmpty() ? regions.getFirst() : region;
  }

  Result plan(Optional<SavedRegion> saved, boolean removing) {
    if (saved.isEmpty()) {
      boolean lone = regions.equals(List.of(wanted()));
      return lone ? new RegionDecision.Stay(wanted(), false, Optional.empty()) : locate(removing);
    }
    var home = orGlobal(saved.get().name(), regions);
    if (!regions.contains(home)) {
      return new RegionDecision.Refuse(noLongerConfigured(home, regions));
    }
    // Once deleting has begun it goes on, even if the annotation is changed back.
    return saved
        .get()
        .leaving()
        .filter(_ -> !removing)
        .<Result>map(id -> leave(home, id))
        .orElseGet(() -> from(home, removing));
  }

  /** A Service from before the regions, or one whose saved region a GitOps tool has stripped. */
  private Result locate(boolean removing) {
    var candidates =
        Stream.concat(Stream.of(wanted()), regions.stream())
            .filter(regions::contains)
            .filter(_ -> fields.hasHistory())
            .distinct()
            .toList();
    Optional<Result> doubt = Optional.empty();
    for (var region : candidates) {
      switch (known.byRegion().get(region)) {
        case null -> {
          return new FindIn(region);
        }
        case Presence.Found _ -> {
          return from(region, removing);
        }
        case Presence.Absent _ -> {}
        case Presence.Unreachable(var problem) -> doubt = Optional.of(unreachable(region, problem));
      }
    }
    if (doubt.isPresent()) {
      return doubt.get();
    }
    if (regions.contains(wanted())) {
      return new RegionDecision.Stay(wanted(), !removing, Optional.empty());
    }
    // A published load balancer that no configured region holds is probably in the one that is not.
    return removing && !fields.isPublished()
        ? new RegionDecision.Stay(regions.getFirst(), false, Optional.empty())
        : new RegionDecision.Refuse(unknown(wanted(), regions));
  }

  private Result from(String home, boolean removing) {
    if (removing || home.equals(wanted())) {
      return new RegionDecision.Stay(home, true, Optional.empty());
    }
    if (!regions.contains(wanted())) {
      // A typo must neither freeze the members of what serves, nor create anything.
      var typo = unknown(wanted(), regions);
      return fields.isPublished() ? stay(home, typo) : new RegionDecision.Refuse(typo);
    }
    if (fields.isPublished() && fields.text(RegionFields.RECREATE).isEmpty()) {
      return stay(home, needsRecreate(home, wanted(), fields.lastKnownId()));
    }
    return switch (known.byRegion().get(home)) {
      case null -> new FindIn(home);
      case Presence.Unreachable(var problem) -> unreachable(home, problem);
      case Presence.Found(var id) -> move(home, id);
      case Presence.Absent _ when fields.isPublished() -> move(home, fields.lastKnownId());
      // The controller writes the ID only together with the address.
      case Presence.Absent _ ->
          leave(
              home,
              fields.text(StateAnnotation.ADDRESS.annotation()).isEmpty()
                  ? ""
                  : fields.lastKnownId());
    };
  }

  /** Whatever stands in the way in the new region must stop the move before anything is deleted. */
  private Result move(String home, String id) {
    if (!fields.text(RegionFields.RECREATE).equals(id)) {
      return stay(home, needsRecreate(home, wanted(), id));
    }
    if (!fields.text(RegionFields.PROTECTION).matches("(?i)(false)?")) {
      return stay(home, blocked(home, wanted(), protectedFromDeletion()));
    }
    if (known.trial().isEmpty()) {
      return new TryIn(wanted(), fields.afterLeaving(id));
    }
    var trial = known.trial().get();
    var obstacle =
        trial.mode() == Mode.PAUSED ? Optional.of(paused()) : trial.errors().stream().findFirst();
    return obstacle
        .map(why -> stay(home, blocked(home, wanted(), why)))
        .orElseGet(() -> leave(home, id));
  }

  private Result leave(String home, String id) {
    return new RegionDecision.Leave(home, id, regions.contains(wanted()) ? wanted() : home);
  }

  private String wanted() {
    return wantedBy(fields.service(), regions);
  }

  private static Result stay(String home, Problem why) {
    return new RegionDecision.Stay(home, true, Optional.of(why));
  }

  private static Problem unknown(String wanted, List<String> configured) {
    return new Problem(
        Reason.UNKNOWN_REGION,
        "%s is \"%s\", but %s."
            .formatted(RegionFields.REGION, Printable.line(wanted, 100), listed(configured)),
        "Correct or remove the annotation, or add a [Region] section to cloud.conf and restart the controller.");
  }

  private static Problem noLongerConfigured(String saved, List<String> configured) {
    return new Problem(
        Reason.UNKNOWN_REGION,
        "The load balancer is in region \"%s\" and was left as it is, since %s."
            .formatted(Printable.line(saved, 100), listed(configured)),
        "Put the region back into cloud.conf. To abandon the load balancer instead, delete the Service and remove its finalizer.");
  }

  private static Result unreachable(String region, Problem failure) {
    var cause = "The load balancer may be in region " + region + ", which cannot be asked. ";
    return new RegionDecision.Unknown(
        new Problem(failure.reason(), cause + failure.cause(), failure.fix()));
  }

  private static Problem needsRecreate(String from, String to, String id) {
    return new Problem(
        Reason.LOAD_BALANCER_CHANGE_NEEDS_RECREATE,
        "The Service asks for region %s, but its load balancer is in %s. It was left, since a move interrupts traffic and changes the address."
            .formatted(to, from),
        "To move it, annotate the Service with %s: %s.".formatted(RegionFields.RECREATE, id));
  }

  private static Problem blocked(String from, String to, Problem obstacle) {
    return new Problem(
        obstacle.reason(),
        "The load balancer stays in region %s, since it cannot move to %s. %s"
            .formatted(from, to, obstacle.cause()),
        obstacle.fix());
  }

  private static Problem paused() {
    return new Problem(
        Reason.PAUSED,
        "The mode is paused.",
        "Set the mode, in cloud.conf or on the Service, to repair.");
  }

  private static Problem protectedFromDeletion() {
    return new Problem(
        Reason.LOAD_BALANCER_PROTECTED,
        "A move deletes it.",
        "Remove " + RegionFields.PROTECTION + " until it has moved.");
  }

  private static String listed(List<String> configured) {
    return configured.equals(List.of(""))
        ? "cloud.conf names no region"
        : "the configured regions are " + String.join(", ", configured);
  }
}

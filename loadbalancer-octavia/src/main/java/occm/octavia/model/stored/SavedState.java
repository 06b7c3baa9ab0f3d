package occm.octavia.model.stored;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occm.core.net.Ip;
import occm.core.net.IpFamily;
import occm.core.text.CommaSeparated;

/**
 * The annotations that earlier reconciles stored on the owner. Only this type reads and writes
 * their text.
 *
 * <p>Whoever can edit the owner can write them too, so each is a hint and none is proof. The UID in
 * front only keeps a restored or copied manifest from bringing another object's hints along.
 *
 * @param address the owner's floating IP or VIP when it last settled
 * @param createSentAt when a create was about to be sent that may have left a port
 * @param boundTo the load balancers without the owner's UID that were found to be its own
 */
public record SavedState(
    String uid,
    Map<StateAnnotation, String> texts,
    Optional<String> address,
    List<String> boundTo,
    Optional<SavedRegion> region,
    Optional<Move> move,
    List<String> appliedTags,
    Optional<String> appliedSpec,
    Replaced replaced,
    Optional<Refusal> refused,
    List<String> abandonedPorts,
    Optional<Instant> createSentAt) {
  // Each ID costs a call, so a long list must not be followed to its end.
  private static final int MOST_BINDINGS = 10;
  private static final int MOST_ABANDONED_PORTS = 50;
  private static final String ELSEWHERE = "elsewhere";
  private static final String SINCE = "since:";

  /** A change that the cloud refused, with the digest of the settings that asked for it. */
  public record Refusal(String settingsDigest, String cause) {}

  /** An annotation's new text. The empty text removes the annotation. */
  public record Edit(StateAnnotation annotation, String text) {
    public static Edit removing(StateAnnotation annotation) {
      return new Edit(annotation, "");
    }
  }

  public static SavedState parse(String uid, Map<StateAnnotation, String> texts) {
    Function<StateAnnotation, Optional<String>> ifOwnUid =
        name ->
            Optional.ofNullable(texts.get(name))
                .filter(text -> text.startsWith(uid + "/"))
                .map(text -> text.substring(uid.length() + 1));
    Function<StateAnnotation, List<String>> items =
        name -> CommaSeparated.items(ifOwnUid.apply(name).orElse(""));
    return new SavedState(
        uid,
        texts,
        Ip.parse(texts.getOrDefault(StateAnnotation.ADDRESS, "")).map(Ip::toString),
        ids(items.apply(StateAnnotation.BOUND_TO), MOST_BINDINGS),
        ifOwnUid.apply(StateAnnotation.BOUND_REGION).map(SavedRegion::parse),
        ifOwnUid.apply(StateAnnotation.MOVING_FROM).map(SavedState::parseMove),
        items.apply(StateAnnotation.APPLIED_TAGS),
        ifOwnUid.apply(StateAnnotation.APPLIED_SPEC),
        Replaced.parse(items.apply(StateAnnotation.REPLACED)),
        ifOwnUid
            .apply(StateAnnotation.REFUSED)
            .map(text -> text.split(" ", 2))
            .filter(parts -> parts.length == 2)
            .map(parts -> new Refusal(parts[0], parts[1])),
        ids(items.apply(StateAnnotation.ABANDONED_PORTS), MOST_ABANDONED_PORTS),
        items.apply(StateAnnotation.ABANDONED_PORTS).stream()
            .filter(item -> item.matches(SINCE + "\\d{1,11}"))
            .findFirst()
            .map(item -> Instant.ofEpochSecond(Long.parseLong(item.substring(SINCE.length())))));
  }

  /** Whether the owner has no state annotation, under any UID. */
  public boolean isEmpty() {
    return texts.values().stream().allMatch(String::isEmpty);
  }

  /** Fills in an annotation that the owner lacks. */
  public SavedState withDefault(Edit edit) {
    var more = new HashMap<>(texts);
    more.putIfAbsent(edit.annotation(), edit.text());
    return parse(uid, more);
  }

  public List<Edit> toServeFrom(String loadBalancerId, String newAddress) {
    return List.of(
        new Edit(StateAnnotation.LOAD_BALANCER_ID, loadBalancerId),
        new Edit(StateAnnotation.ADDRESS, newAddress));
  }

  public Edit toBind(Collection<String> loadBalancerIds) {
    return listing(StateAnnotation.BOUND_TO, loadBalancerIds);
  }

  public Edit toBeIn(SavedRegion newRegion) {
    return withUid(StateAnnotation.BOUND_REGION, newRegion.format());
  }

  public Edit toBegin(Move newMove) {
    return withUid(
        StateAnnotation.MOVING_FROM,
        switch (newMove) {
          case Move.From(var vips) -> String.join(",", vips);
          case Move.FromElsewhere _ -> ELSEWHERE;
        });
  }

  public Edit toNoteTags(Collection<String> tags) {
    return listing(StateAnnotation.APPLIED_TAGS, tags);
  }

  public Edit toNoteSpec(Optional<String> digest) {
    return listing(StateAnnotation.APPLIED_SPEC, digest.stream().toList());
  }

  public Edit toNote(Replaced newReplaced) {
    return listing(StateAnnotation.REPLACED, newReplaced.format());
  }

  public Edit toNote(Refusal refusal) {
    return withUid(StateAnnotation.REFUSED, refusal.settingsDigest() + " " + refusal.cause());
  }

  public Edit toNoteCreate(Instant now) {
    return withUid(StateAnnotation.ABANDONED_PORTS, SINCE + now.getEpochSecond());
  }

  public Edit toNoteAbandoned(List<String> portIds) {
    return listing(StateAnnotation.ABANDONED_PORTS, ids(portIds, MOST_ABANDONED_PORTS));
  }

  private Edit listing(StateAnnotation annotation, Collection<String> items) {
    return items.isEmpty()
        ? Edit.removing(annotation)
        : withUid(annotation, String.join(",", items));
  }

  private Edit withUid(StateAnnotation annotation, String value) {
    return new Edit(annotation, uid + "/" + value);
  }

  private static Move parseMove(String text) {
    return text.equals(ELSEWHERE)
        ? new Move.FromElsewhere()
        : new Move.From(
            CommaSeparated.items(text).stream().limit(IpFamily.values().length).toList());
  }

  private static List<String> ids(List<String> items, int most) {
    return items.stream().limit(most).filter(id -> id.matches("[\\w-]{1,64}")).toList();
  }
}

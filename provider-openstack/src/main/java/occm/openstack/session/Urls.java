package occm.openstack.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.openstack.access.ApiRoot;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;

/** Builds the URL of a call, and escapes the values in it. */
final class Urls {
  private static final Set<String> PAGING = Set.of("marker", "offset", "limit");

  private Urls() {}

  static URI of(ApiRoot root, Call call) {
    var path = call.path().stream().map(Urls::segment).collect(joining("/"));
    var query =
        call.query().stream()
            .map(pair -> escape(pair.getKey()) + "=" + escape(pair.getValue()))
            .collect(joining("&"));
    return root.resolve(query.isEmpty() ? path : path + "?" + query);
  }

  /**
   * The first call, moved on to the page that a link names. Only the link's query is used, since
   * behind a proxy its host and scheme are often wrong. Our filters stay, since Octavia's links
   * leave them out. Empty if the link is malformed.
   */
  static Optional<Call> nextPage(Call first, String link) {
    var theirs = new ArrayList<Map.Entry<String, String>>();
    try {
      for (var pair : link.substring(link.indexOf('?') + 1).split("&")) {
        var parts = pair.split("=", 2);
        if (parts.length == 2) {
          theirs.add(
              Map.entry(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8)));
        }
      }
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
    var filters =
        first.query().stream()
            .map(Map.Entry::getKey)
            .filter(key -> !PAGING.contains(key))
            .collect(toSet());
    theirs.removeIf(pair -> filters.contains(pair.getKey()));
    var replaced = theirs.stream().map(Map.Entry::getKey).collect(toSet());
    var ours = first.query().stream().filter(pair -> !replaced.contains(pair.getKey()));
    var query = Stream.concat(ours, theirs.stream()).toList();
    return Optional.of(
        new Call(first.name(), first.method(), first.path(), query, first.headers(), first.body()));
  }

  /** Servers unescape a path before routing it, so escaping cannot make these segments safe. */
  private static String segment(String text) {
    if (text.isEmpty() || text.equals(".") || text.equals("..") || text.contains("/")) {
      var cause =
          "\"%s\" cannot be the ID of an OpenStack resource, so nothing was sent."
              .formatted(Printable.line(text, 80));
      throw new OpenStackException(
          new Problem(Reason.INVALID_ID, cause, "Correct the ID."), Outcome.REFUSED, 0, "");
    }
    return escape(text);
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}

package occm.openstack.session;

import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.openstack.access.ApiRoot;
import occm.openstack.access.EndpointChoice;
import occm.openstack.access.Secret;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.transport.Transport.Request;
import tools.jackson.databind.JsonNode;

/** The calls to one service. */
final class ServiceClient implements ServiceApi {
  private record Answer(Exchange.Answered exchange, Secret token) {
    String body() {
      return exchange.response().body();
    }
  }

  private static final String PAGE_SIZE = "1000";
  private static final Duration CATALOG_RECHECK = Duration.ofMinutes(1);
  private static final Duration AFTER_USELESS_LOGIN = Duration.ofSeconds(10);

  private final ServiceType type;
  private final EndpointChoice endpoints;
  private final Tokens tokens;
  private final Channel channel;
  private final WriteGuard guard;
  private final Duration timeout;
  private final Timekeeper time;
  // Long lists are finished one at a time, so that several endless ones cannot fill the heap.
  private final ReentrantLock longList = new ReentrantLock(true);
  private volatile Duration noLoginBefore;
  private volatile Duration noCatalogCheckBefore;

  ServiceClient(
      ServiceType type,
      EndpointChoice endpoints,
      Tokens tokens,
      Channel channel,
      WriteGuard guard,
      Duration timeout,
      Timekeeper time) {
    this.type = type;
    this.endpoints = endpoints;
    this.tokens = tokens;
    this.channel = channel;
    this.guard = guard;
    this.timeout = timeout;
    this.time = time;
    this.noLoginBefore = time.elapsed();
    this.noCatalogCheckBefore = time.elapsed();
  }

  @Override
  public <T> T send(Call call, String envelope, Class<T> content) {
    var answer = succeed(call, true);
    return Page.ofOne(answer.body(), envelope, content)
        .orElseThrow(() -> answer.exchange().unreadable("with no readable " + envelope));
  }

  /** A gateway may answer anything with 200 and a page of its own. */
  @Override
  public void send(Call call) {
    var answer = succeed(call, true);
    if (answer.exchange().status() == 200 && answer.body().stripLeading().startsWith("<")) {
      throw answer.exchange().unreadable("with a web page");
    }
  }

  @Override
  public <T> List<T> list(
      Call first, String envelope, Class<T> content, Predicate<? super T> wanted) {
    return list(first, envelope, content, wanted, Integer.MAX_VALUE);
  }

  @Override
  public <T> Optional<List<T>> listIfAtMost(
      int most, Call call, String envelope, Class<T> content) {
    // By default Neutron puts everything on one page.
    boolean paged = call.query().stream().anyMatch(parameter -> parameter.getKey().equals("limit"));
    var items =
        list(paged ? call : call.where("limit", PAGE_SIZE), envelope, content, _ -> true, most);
    return Optional.of(items).filter(_ -> items.size() <= most);
  }

  /** Stops at the page that takes it beyond {@code most} items. */
  private <T> List<T> list(
      Call first, String envelope, Class<T> content, Predicate<? super T> wanted, int most) {
    var progress = new ListProgress<T>(first);
    try {
      for (var call = first; ; ) {
        // A later page fails with not-found when its marker has been deleted.
        var answer = succeed(call, call.equals(first));
        var page =
            Page.ofList(answer.body(), envelope, content, wanted)
                .orElseThrow(
                    () -> answer.exchange().unreadable("with no readable list of " + envelope));
        switch (progress.after(page)) {
          case ListProgress.Next.Done _ -> {
            return progress.items();
          }
          case ListProgress.Next.Refuse(var flaw) -> throw answer.exchange().unreadable(flaw);
          case ListProgress.Next.Ask(var next) -> call = next;
        }
        if (progress.items().size() > most) {
          return progress.items();
        }
        if (progress.isLong() && !longList.isHeldByCurrentThread()) {
          longList.lock();
        }
      }
    } finally {
      if (longList.isHeldByCurrentThread()) {
        longList.unlock();
      }
    }
  }

  @Override
  public String text(Call call) {
    return succeed(call, true).body();
  }

  @Override
  public JsonNode versions() {
    var answer =
        exchange(
            Call.get("version_list"),
            root ->
                (type == ServiceType.COMPUTE ? root.upToVersion() : root.unversioned())
                    .resolve(""));
    if (!answer.exchange().isSuccess() && answer.exchange().status() != 300) {
      throw answer.exchange().failure(answer.token());
    }
    var document = Json.treeOrMissing(answer.body());
    if (!document.has("version") && !document.has("versions")) {
      throw answer.exchange().unreadable("with no version document");
    }
    return document;
  }

  private Answer succeed(Call call, boolean mayBeGone) {
    var answer = exchange(call, root -> Urls.of(root, call));
    var exchange = answer.exchange();
    if (exchange.isSuccess()) {
      return answer;
    }
    boolean gone =
        mayBeGone && exchange.status() == 404 && exchange.fault().saysGone(type, call.path());
    throw gone ? exchange.gone(answer.token()) : exchange.failure(answer.token());
  }

  private Answer exchange(Call call, Function<ApiRoot, URI> address) {
    var grant = withEndpoint(tokens.current());
    var answer = exchange(call, address, grant);
    if (answer.exchange().status() != 401 || !hasPassed(noLoginBefore)) {
      return answer;
    }
    var again = exchange(call, address, tokens.replace(grant));
    if (again.exchange().status() == 401) {
      // A new token was refused too, so the service cannot validate tokens. Do not log in again for
      // every call.
      noLoginBefore = time.elapsed().plus(AFTER_USELESS_LOGIN);
    }
    return again;
  }

  private Answer exchange(Call call, Function<ApiRoot, URI> address, ActiveToken grant) {
    var catalog = grant.login().catalog();
    var root =
        catalog
            .root(type, endpoints)
            .orElseThrow(
                () ->
                    new OpenStackException(
                        catalog.missing(type, endpoints), Outcome.REFUSED, 0, ""));
    var headers = new HashMap<>(call.headers());
    headers.put("X-Auth-Token", grant.token().revealed());
    var body = call.body() == null ? "" : Json.MAPPER.writeValueAsString(call.body());
    var request = new Request(call.method().name(), address.apply(root), headers, body, timeout);
    var exchange =
        call.method() == Call.Method.GET
            ? channel.send(call.name(), Channel.Purpose.READ, grant.transport(), request, () -> {})
            : channel.send(call.name(), Channel.Purpose.WRITE, grant.transport(), request, guard);
    if (exchange instanceof Exchange.Answered answered) {
      return new Answer(answered, grant.token());
    }
    throw exchange.failure(grant.token());
  }

  /** The catalog comes with the token, so a service that joins it is seen by logging in again. */
  private ActiveToken withEndpoint(ActiveToken grant) {
    if (!hasPassed(grant.gotAt().plus(CATALOG_RECHECK))
        || !hasPassed(noCatalogCheckBefore)
        || grant.login().catalog().root(type, endpoints).isPresent()) {
      return grant;
    }
    noCatalogCheckBefore = time.elapsed().plus(CATALOG_RECHECK);
    return tokens.renewEarly(grant);
  }

  private boolean hasPassed(Duration moment) {
    return time.elapsed().compareTo(moment) >= 0;
  }
}

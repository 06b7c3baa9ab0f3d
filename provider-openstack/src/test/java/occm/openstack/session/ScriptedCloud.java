package occm.openstack.session;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import occm.openstack.transport.Transport;

/**
 * Grants every login unless told otherwise, and gives other calls the answers lined up for them.
 */
final class ScriptedCloud implements Transport {
  static final String CONF =
      """
      [Global]
      auth-url = https://keystone.test/v3
      user-id = u
      password = hunter2
      tenant-id = p
      """;

  final List<Request> logins = new CopyOnWriteArrayList<>();
  final List<Request> calls = new CopyOnWriteArrayList<>();
  final Queue<Transport> loginScript = new ConcurrentLinkedQueue<>();
  volatile Transport otherwise = answer(200, "{\"thing\":{},\"things\":[]}");
  volatile List<String> catalog =
      Stream.of(
              "compute https://nova.test/v2.1",
              "network https://neutron.test",
              "load-balancer https://octavia.test",
              "key-manager https://barbican.test")
          .map(service -> service + " public one")
          .toList();

  private final Queue<Transport> script = new ConcurrentLinkedQueue<>();

  static Transport answer(int status, String body, String... header) {
    return _ ->
        new Response(status, header.length == 0 ? Map.of() : Map.of(header[0], header[1]), body);
  }

  static Transport failing(IOException failure) {
    return _ -> {
      throw failure;
    };
  }

  /** Each endpoint is "type url interface region". The token lives for an hour. */
  static String tokenBody(List<String> catalog) {
    var services =
        catalog.stream()
            .map(
                endpoint ->
                    "{'type':'%s','endpoints':[{'url':'%s','interface':'%s','region_id':'%s'}]}"
                        .formatted((Object[]) endpoint.split(" ")))
            .collect(joining(","));
    return """
        {'token':{'issued_at':'2020-01-01T00:00:00.000000Z','expires_at':'2020-01-01T01:00:00.000000Z',
         'user':{'id':'u','name':'ann'},'project':{'id':'p','name':'shop'},'roles':[{'name':'member'}],'catalog':[%s]}}
        """
        .formatted(services)
        .replace('\'', '"');
  }

  void then(Transport... answers) {
    script.addAll(List.of(answers));
  }

  @Override
  public Response send(Request request) throws IOException, InterruptedException {
    if (request.uri().getPath().endsWith("/tokens")) {
      logins.add(request);
      var granted = answer(201, tokenBody(catalog), "X-Subject-Token", "token-" + logins.size());
      return requireNonNullElse(loginScript.poll(), granted).send(request);
    }
    calls.add(request);
    return requireNonNullElse(script.poll(), otherwise).send(request);
  }
}

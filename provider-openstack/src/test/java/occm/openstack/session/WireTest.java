package occm.openstack.session;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.created;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.junit5.WireMockExtension;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.tls.TlsSettings;
import occm.openstack.api.Call;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceApi;
import occm.openstack.api.ServiceType;
import occm.openstack.transport.AnswerBudget;
import occm.openstack.transport.JdkTransport;
import occm.openstack.transport.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real client against a real socket. */
class WireTest {
  private static final Call WRITE = Call.post("thing_create", "things");

  @RegisterExtension
  static final WireMockExtension SERVER =
      WireMockExtension.newInstance()
          .options(options().bindAddress("127.0.0.1").dynamicPort())
          .build();

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void usersTextArrivesAsItWasWritten() {
    answer(ok());
    var text = "a b+c&d=e#f?g%20ü;";
    nova()
        .send(
            Call.put("thing_update", "things", text)
                .where("name", List.of(text, "^x$"))
                .header("If-Match", "revision_number=1")
                .sending("thing", text));
    var sent = lastRequest();
    assertThat(URI.create(sent.getUrl()).getPath()).isEqualTo("/v2.1/things/" + text);
    assertThat(sent.queryParameter("name").values()).containsExactly(text, "^x$");
    assertThat(sent.getBodyAsString()).isEqualTo("{\"thing\":\"" + text + "\"}");
    assertThat(
            Stream.of("X-Auth-Token", "User-Agent", "Content-Type", "Accept", "If-Match")
                .map(sent::getHeader))
        .containsExactly(
            "t",
            "second first openstack-cloud-controller-manager/1.2.3",
            "application/json",
            "application/json",
            "revision_number=1");
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void aWriteWhoseAnswerIsLostIsSentOnceAndMayHaveBeenDone(Fault fault) {
    answer(aResponse().withFault(fault));
    assertFails(() -> nova().send(WRITE), Outcome.UNKNOWN, "cut off");
    assertThat(SERVER.getAllServeEvents())
        .filteredOn(event -> event.getRequest().getUrl().equals("/v2.1/things"))
        .hasSize(1);
  }

  @Test
  void theTimeoutCoversABodyThatTrickles() {
    answer(ok("x".repeat(600)).withChunkedDribbleDelay(600, 6000));
    var transport =
        new JdkTransport(
            new TlsSettings(new TlsSettings.Trust.Anyone(), Optional.empty()),
            Map.of(),
            AnswerBudget.forHeap(1 << 30));
    var request =
        new Transport.Request(
            "GET", URI.create(address() + "/v2.1/things"), Map.of(), "", Duration.ofMillis(400));
    assertThatThrownBy(() -> transport.send(request)).isInstanceOf(HttpTimeoutException.class);
  }

  @Test
  void aLoginThatHangsTimesOut() throws IOException {
    try (var silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      var conf =
          ScriptedCloud.CONF
              + "auth-url = http://127.0.0.1:%d\n[Metadata]\nrequest-timeout = 100ms"
                  .formatted(silent.getLocalPort());
      assertFails(rig.open(conf).session()::connect, Outcome.REFUSED, "within 0.1s");
    }
  }

  @Test
  void anEnormousAnswerIsRefused() {
    answer(ok().withBody(new byte[33 << 20]));
    assertFails(() -> nova().send(WRITE), Outcome.UNKNOWN, "limit of 32 MiB");
  }

  @Test
  void anEnormousAnswerToAReadIsNotAskedForAgain() {
    answer(ok().withBody(new byte[33 << 20]));
    assertFails(
        () -> nova().send(Call.get("thing_list", "things")), Outcome.UNKNOWN, "more memory");
    assertThat(SERVER.getAllServeEvents())
        .filteredOn(event -> event.getRequest().getUrl().equals("/v2.1/things"))
        .hasSize(1);
  }

  @Test
  void anEnormousErrorIsReportedByItsStart() {
    answer(aResponse().withStatus(400).withBody("No. " + "x".repeat(33 << 20)));
    assertFails(() -> nova().send(WRITE), Outcome.REFUSED, ": No. xxx");
  }

  @Test
  void theProxyCarriesCallsAndGetsItsPassword() {
    rig.environment.put("http_proxy", address().replace("//", "//ann:p%40ss@"));
    answer(ok());
    logInTo("http://keystone.test", "http://nova.test:8774/v2.1").send(WRITE);
    assertThat(lastRequest().getHeader("Host")).isEqualTo("nova.test:8774");
    assertThat(lastRequest().getHeader("Proxy-Authorization")).isEqualTo("Basic YW5uOnBAc3M=");
  }

  @Test
  void aProxyThatRefusesToTunnelIsNamed() throws Exception {
    try (var proxy = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      var refusing =
          Thread.startVirtualThread(
              () -> {
                try (var client = proxy.accept()) {
                  var head =
                      new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
                  if (head.lines()
                      .takeWhile(line -> !line.isEmpty())
                      .toList()
                      .getFirst()
                      .startsWith("CONNECT keystone.test:443")) {
                    client
                        .getOutputStream()
                        .write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(US_ASCII));
                  }
                } catch (IOException failure) {
                  throw new UncheckedIOException(failure);
                }
              });
      rig.environment.put("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort());
      assertFails(
          rig.open(ScriptedCloud.CONF).session()::connect,
          Outcome.REFUSED,
          "The proxy wants a password");
      refusing.join();
    }
  }

  private static void assertFails(Runnable call, Outcome outcome, String words) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            OpenStackException.class, failure -> assertThat(failure.outcome()).isEqualTo(outcome));
  }

  private static void answer(ResponseDefinitionBuilder response) {
    SERVER.stubFor(any(urlPathMatching("/v2.1/.*")).willReturn(response));
  }

  private static LoggedRequest lastRequest() {
    return SERVER.getAllServeEvents().stream()
        .map(ServeEvent::getRequest)
        .findFirst()
        .orElseThrow();
  }

  private static String address() {
    return "http://127.0.0.1:" + SERVER.getPort();
  }

  private ServiceApi nova() {
    return logInTo(address(), address() + "/v2.1");
  }

  private ServiceApi logInTo(String keystone, String nova) {
    var token = ScriptedCloud.tokenBody(List.of("compute " + nova + " public one"));
    SERVER.stubFor(
        post("/v3/auth/tokens")
            .willReturn(created().withHeader("X-Subject-Token", "t").withBody(token)));
    return rig.open(ScriptedCloud.CONF + "auth-url = " + keystone)
        .session()
        .api(ServiceType.COMPUTE);
  }
}

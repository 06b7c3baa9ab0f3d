package occm.openstack.session;

import static occm.openstack.session.ScriptedCloud.answer;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import occm.core.problem.ProblemException;
import occm.openstack.api.Call;
import occm.openstack.api.ServiceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged input either works or is refused in our own words, and no secret is ever quoted. */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 400);
  private static final List<String> SPLINTERS =
      List.of(
          "\"",
          "'",
          "\\",
          "\n",
          "\r",
          "\t",
          " ",
          "#",
          ";",
          "=",
          "[",
          "]",
          "{",
          "}",
          ":",
          ": ",
          ",",
          "%",
          "*a",
          "&a ",
          "!",
          "!!",
          "<<",
          "- ",
          "?",
          "|",
          "/",
          "\0",
          "\u0085",
          "😀",
          "\uFEFF",
          "null",
          "9999999999999",
          "0x",
          ".",
          "-",
          "\\u",
          "\\U",
          "\\x",
          "@",
          "%YAML 1.");

  @RegisterExtension final Rig rig = new Rig();
  private final Random random = new Random(1);

  @Test
  void cloudConf() {
    var seed =
        """
        [Global] ; note
        auth-url = "https://keystone.test:5000/v3"
        user-id = u
        tenant-id = p
        max-concurrent-requests = 0x10
        compute-endpoint-override = https://nova.test/v2.1
        [Metadata]
        request-timeout = 1m0.5s
        search-order = configDrive,\\
          metadataService
        [Class "a\\"b"]
        """;
    fuzz(
        seed,
        damaged ->
            rig.open("[Global]\npassword = hunter2\n" + damaged, new ScriptedCloud())
                .session()
                .connect());
  }

  @Test
  void cloudsYaml() {
    var seed =
        """
        base: &a {region_name: one, interface: "public", regions: [one, two]}
        clouds:
          main:
            <<: *a
            auth:
              auth_url: 'https://keystone.test'
              application_credential_id: "a\\tb"
              application_credential_secret: hunter2
        """;
    fuzz(
        seed,
        damaged -> {
          rig.write("clouds.yaml", damaged);
          rig.open("[Global]\nuse-clouds", new ScriptedCloud());
        });
  }

  @Test
  void pemFiles() throws Exception {
    var pair = TestCertificate.authority();
    fuzz(
        pair.keyPem(false) + pair.pem(),
        damaged -> {
          rig.write("pair.pem", damaged);
          rig.open(
              ScriptedCloud.CONF + "ca-file = pair.pem\ncert-file = pair.pem\nkey-file = pair.pem");
        },
        ROUNDS / 10);
  }

  @Test
  void keystonesAnswer() {
    fuzz(
        ScriptedCloud.tokenBody(List.of("compute https://nova.test:8774/v2.1/p public one")),
        damaged -> {
          var cloud = new ScriptedCloud();
          cloud.loginScript.add(answer(201, damaged, "X-Subject-Token", "t"));
          rig.open(ScriptedCloud.CONF, cloud)
              .session()
              .api(ServiceType.COMPUTE)
              .send(Call.get("thing_list", "things"));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 404})
  void aServicesAnswer(int status) {
    var cloud = new ScriptedCloud();
    var nova = rig.open(ScriptedCloud.CONF, cloud).session().api(ServiceType.COMPUTE);
    var seed =
        status == 200
            ? "{\"things\":[{\"id\":\"a\",\"tags\":[\"b\"]}],\"things_links\":[{\"rel\":\"next\",\"href\":\"http://n.test/?marker=a%20\"}]}"
            : "{\"itemNotFound\":{\"code\":404,\"message\":\"No <b>such</b> thing.\"}}";
    fuzz(
        seed,
        damaged -> {
          cloud.then(answer(status, damaged));
          nova.list(
              Call.get("thing_list", "owners", "1", "things"), "things", AnswersTest.Part.class);
        });
  }

  private void fuzz(String seed, Consumer<String> reader) {
    fuzz(seed, reader, ROUNDS);
  }

  private void fuzz(String seed, Consumer<String> reader, int rounds) {
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      var damaged = damage(seed);
      try {
        reader.accept(damaged);
      } catch (ProblemException refusal) {
        assertThat(refusal.getMessage())
            .as(damaged)
            .doesNotContain("hunter2")
            .doesNotContainPattern("\\p{Cc}");
        refused++;
      } catch (RuntimeException crash) {
        throw new AssertionError(damaged, crash);
      }
    }
    assertThat(refused).isPositive();
    assertThat(rig.wholeLog()).doesNotContain("hunter2");
  }

  private String damage(String seed) {
    var pieces = new ArrayList<>(List.of(seed.split("")));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(pieces.size());
      pieces.subList(at, Math.min(pieces.size(), at + random.nextInt(4))).clear();
      pieces.add(at, SPLINTERS.get(random.nextInt(SPLINTERS.size())));
    }
    return String.join("", pieces);
  }
}

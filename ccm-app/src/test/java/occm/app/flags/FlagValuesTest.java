package occm.app.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagValuesTest {
  private static FlagValues parse(String line) {
    return FlagValues.parse(List.of(line.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--v=2 | --v | 2",
        "--v 2 | --v | 2",
        "-v 2 | --v | 2",
        "-v=2 | --v | 2",
        "-v2 | --v | 2",
        "--v=1 --v=4 | --v | 4",
        "-h | --help | true",
        "--leader-elect=F | --leader-elect | false",
        "--leader-elect=0 --leader-elect | --leader-elect | true",
        "--use-service-account-credentials --v=2 | --use-service-account-credentials | true",
        "--use-service-account-credentials=true --use-service-account-credentials=false | --use-service-account-credentials | false",
        "--controllers=service | --controllers | [service]",
        "--controllers=*,-route --controllers -service | --controllers | [*, -route, -service]",
        "--controllers= | --controllers | []",
        "--user-agent=a,b --user-agent c | --user-agent | [a,b, c]",
        "--cluster-name --v | --cluster-name | --v",
        "--cluster-name=a=b | --cluster-name | a=b",
        "--cluster-name @file | --cluster-name | @file",
        "--cluster-name=${HOME} | --cluster-name | ${HOME}",
        "--cluster-cidr=10.244.0.0/16,fd00::/56 | --cluster-cidr | [10.244.0.0/16, fd00::/56]",
        "--node-monitor-period=1m30.5s | --node-monitor-period | PT1M30.5S",
        "--bind-address=:: | --bind-address | ::",
        "--version | --version | true",
        "--version=raw | --version | raw",
        "--feature-gates= --kube-api-qps=-1 | --kube-api-qps | -1.0"
      })
  void readsPflagSyntax(String line, String flag, String value) {
    assertThat(parse(line).effective()).containsEntry(flag, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--cloud-conf=x | Unknown flag --cloud-conf. Did you mean --cloud-config?",
        "--cloud_config=x | Unknown flag --cloud_config. Did you mean --cloud-config?",
        "--logtostderr | Unknown flag --logtostderr.",
        "--os-password=hunter2 | Unknown flag --os-password.",
        "--os-password hunter2 | Unknown flag --os-password.",
        "--leader-elect false | The argument \"false\" belongs to no flag.",
        "--leader-elect=yes | It must be true or false.",
        "--leader-elect= | It must be true or false.",
        "--cloud-config | The flag --cloud-config has no value.",
        "--cloud-provider=aws | It must be openstack.",
        "--node-monitor-period=5 | with its unit",
        "--node-monitor-period=0s | 1ms or more",
        "--min-resync-period=soon | with its unit",
        "--secure-port=65536 | from 0 to 65535",
        "--secure-port=x --secure-port=1 | from 0 to 65535",
        "--bind-address=localhost | an IP address",
        "--cluster-cidr=10.244.0.0 | CIDRs",
        "--feature-gates=A | Name=true",
        "--leader-elect-resource-lock=endpoints | It must be leases."
      })
  void refusesWithTheCauseAndTheFix(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(FlagException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anEmptyWordIsNoArgument() {
    assertThat(FlagValues.parse(List.of("", "--v=3", "")).get(Flags.VERBOSITY)).isEqualTo(3);
  }

  @Test
  void oldFlagsAndUnknownGatesAreIgnoredAndARollbackIsWarnedOf() {
    var flags =
        parse(
            "--cloud-provider=openstack --address=127.0.0.1 --feature-gates=Novel=true --profiling=false --logging-format=json");

    assertThat(flags.ignored())
        .containsExactlyInAnyOrder("--address", "--feature-gates", "--profiling");
    assertThat(flags.refusedUpstream()).containsExactly("--address", "--logging-format=json");
  }

  @Property(seed = "3", tries = 100)
  void aValueIsTakenVerbatimInEitherForm(@ForAll("words") List<String> parts) {
    var value = String.join("", parts);

    assertThat(FlagValues.parse(List.of("--cluster-name=" + value)).get(Flags.CLUSTER_NAME))
        .isEqualTo(value);
    assertThat(FlagValues.parse(List.of("--cluster-name", value)).get(Flags.CLUSTER_NAME))
        .isEqualTo(value);
  }

  @Property(seed = "3", tries = 200)
  void anyCommandLineIsReadOrRefusedInWords(@ForAll("words") List<String> words) {
    var thrown =
        org.assertj.core.api.Assertions.catchThrowable(() -> FlagValues.parse(words).effective());

    assertThat(Optional.ofNullable(thrown).filter(failure -> !(failure instanceof FlagException)))
        .isEmpty();
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.of(
            "",
            "-",
            "--",
            "-v",
            "-h",
            "-hv",
            "--v",
            "--leader-elect",
            "--controllers",
            "=",
            ",",
            "2",
            "\"",
            " ",
            "@x",
            "${x}",
            "%s",
            "é\n")
        .list()
        .ofMaxSize(4);
  }
}

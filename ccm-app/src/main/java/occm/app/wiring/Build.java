package occm.app.wiring;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;
import occm.app.flags.FlagValues;
import occm.app.flags.Flags;

/** This program's version and platform. */
public record Build(String version) {
  public static final String PROGRAM = "openstack-cloud-controller-manager";

  /** The version that was built, unless {@code --version=vX.Y.Z} says otherwise. */
  public static Build of(FlagValues flags) {
    if (flags.get(Flags.VERSION).startsWith("v")) {
      return new Build(flags.get(Flags.VERSION));
    }
    try (var text = requireNonNull(Build.class.getResourceAsStream("build.properties"))) {
      var properties = new Properties();
      properties.load(text);
      return new Build("v" + properties.getProperty("version"));
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  public String userAgent() {
    return PROGRAM + "/" + version;
  }

  /** In Go's spelling, which dashboards expect. */
  public String platform() {
    var architecture =
        System.getProperty("os.arch").replace("aarch64", "arm64").replace("x86_64", "amd64");
    return System.getProperty("os.name").toLowerCase(Locale.ROOT).replace("mac os x", "darwin")
        + "/"
        + architecture;
  }
}

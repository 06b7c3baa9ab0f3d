package occm.sim.nova;

import java.util.Map;
import occm.sim.model.Settings;
import occm.sim.rest.ApiError;
import occm.sim.rest.Invocation;

/** The minor version of the compute API that a call asks for. */
record Microversion(int minor) {
  static Microversion of(Invocation call, Settings settings) {
    var standard = call.header("OpenStack-API-Version");
    var asked =
        standard.startsWith("compute ")
            ? standard.substring("compute ".length())
            : call.header("X-OpenStack-Nova-API-Version");
    int newest = settings.novaMinorVersion();
    if (asked.isEmpty() || asked.equals("latest")) {
      return new Microversion(asked.isEmpty() ? 1 : newest);
    }
    if (!asked.matches("2\\.[1-9]\\d{0,3}")) {
      throw new ApiError(
          400,
          "API Version String "
              + asked
              + " is of invalid format. Must be of format MajorNum.MinorNum.");
    }
    int minor = Integer.parseInt(asked.substring(2));
    if (minor > newest) {
      throw new ApiError(
          406,
          "Version "
              + asked
              + " is not supported by the API. Minimum is 2.1 and maximum is 2."
              + newest
              + ".");
    }
    return new Microversion(minor);
  }

  Map<String, String> headers() {
    return Map.of(
        "OpenStack-API-Version",
        "compute 2." + minor,
        "X-OpenStack-Nova-API-Version",
        "2." + minor);
  }
}

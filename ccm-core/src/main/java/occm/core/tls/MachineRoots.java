package occm.core.tls;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occm.core.tls.TlsSettings.Trust;

/**
 * The authorities that Go programs trust on this machine: one bundle, and every file of some
 * folders.
 */
public final class MachineRoots {
  /** Where distributions keep their bundle. The first that exists counts. */
  private static final List<String> BUNDLES =
      List.of(
          "etc/ssl/certs/ca-certificates.crt",
          "etc/pki/tls/certs/ca-bundle.crt",
          "etc/ssl/ca-bundle.pem",
          "etc/pki/tls/cacert.pem",
          "etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
          "etc/ssl/cert.pem");

  private static final List<String> FOLDERS = List.of("etc/ssl/certs", "etc/pki/tls/certs");

  private MachineRoots() {}

  /** Reads the roots of this process's own machine. */
  public static Trust read() {
    return read(Path.of("/"), System.getenv(), (text, _) -> Path.of(text), path -> path);
  }

  /**
   * @param named makes a path of the text of a variable, given with the variable's name
   * @param watched sees each bundle and folder before it is read
   */
  public static Trust read(
      Path root,
      Map<String, String> environment,
      BiFunction<String, String, Path> named,
      UnaryOperator<Path> watched) {
    BiFunction<String, List<String>, Stream<Path>> places =
        (variable, usual) -> {
          var value = environment.getOrDefault(variable, "");
          return (value.isEmpty()
                  ? usual.stream().map(root::resolve)
                  : Stream.of(value.split(":"))
                      .filter(text -> !text.isEmpty())
                      .map(text -> named.apply(text, variable)))
              .map(watched);
        };
    var bundle = places.apply("SSL_CERT_FILE", BUNDLES).filter(Files::isReadable).limit(1);
    var loose = places.apply("SSL_CERT_DIR", FOLDERS).flatMap(folder -> children(folder).stream());
    var seen = new HashSet<Path>();
    var roots = new ArrayList<Pem>();
    for (var path : Stream.concat(bundle, loose).filter(Files::isRegularFile).toList()) {
      try {
        if (seen.add(path.toRealPath())) {
          roots.add(new Pem(path.toString(), Files.readString(path, StandardCharsets.ISO_8859_1)));
        }
      } catch (IOException _) {
        // These folders also hold files that this user may not read.
      }
    }
    return new Trust.SystemRoots(roots);
  }

  private static List<Path> children(Path folder) {
    try (var children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (IOException _) {
      return List.of();
    }
  }
}

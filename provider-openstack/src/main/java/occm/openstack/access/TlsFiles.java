package occm.openstack.access;

import static occm.openstack.config.GlobalKeys.CA_FILE;
import static occm.openstack.config.GlobalKeys.CA_FILE_CONTENTS;
import static occm.openstack.config.GlobalKeys.CERT_FILE;
import static occm.openstack.config.GlobalKeys.KEY_FILE;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.tls.Pem;
import occm.core.tls.TlsSettings;
import occm.core.tls.TlsSettings.ClientCertificate;
import occm.core.tls.TlsSettings.Trust;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.TextFile;

/** Reads the PEM files that the configuration names, or else the machine's roots. */
final class TlsFiles {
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

  private final GlobalValues values;
  private final Host host;
  private final WatchedFiles files;

  TlsFiles(GlobalValues values, Host host, WatchedFiles files) {
    this.values = values;
    this.host = host;
    this.files = files;
  }

  TlsSettings settings() {
    return new TlsSettings(trust(), client());
  }

  private Trust trust() {
    if (values.isInsecure()) {
      return new Trust.Anyone();
    }
    if (values.has(CA_FILE)) {
      return new Trust.Authorities(pem(CA_FILE));
    }
    if (values.has(CA_FILE_CONTENTS)) {
      return new Trust.Authorities(new Pem(CA_FILE_CONTENTS.name(), values.get(CA_FILE_CONTENTS)));
    }
    return new Trust.SystemRoots(systemRoots());
  }

  private Optional<ClientCertificate> client() {
    if (values.has(CERT_FILE) != values.has(KEY_FILE)) {
      throw values.error(
          values.has(CERT_FILE) ? CERT_FILE : KEY_FILE,
          "only one of cert-file and key-file is set.",
          "Set both, to the same path if one file holds both, or neither.");
    }
    return values.has(CERT_FILE)
        ? Optional.of(new ClientCertificate(pem(CERT_FILE), pem(KEY_FILE)))
        : Optional.empty();
  }

  private Pem pem(ConfigKey<String> key) {
    var path = files.watch(host.path(values.get(key), key.name()));
    return new Pem(key.name() + " " + path, TextFile.read(path, key.name()).text());
  }

  /** One bundle and every file of the folders, which is what Go programs trust. */
  private List<Pem> systemRoots() {
    var bundle = places("SSL_CERT_FILE", BUNDLES).filter(Files::isReadable).limit(1);
    var loose = places("SSL_CERT_DIR", FOLDERS).flatMap(folder -> children(folder).stream());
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
    return roots;
  }

  private Stream<Path> places(String variable, List<String> usual) {
    var named = host.variable(variable);
    var paths =
        named.isEmpty()
            ? usual.stream().map(host.root()::resolve)
            : Stream.of(named.split(":"))
                .filter(text -> !text.isEmpty())
                .map(text -> host.path(text, variable));
    return paths.map(files::watch);
  }

  private static List<Path> children(Path folder) {
    try (var children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (IOException _) {
      return List.of();
    }
  }
}

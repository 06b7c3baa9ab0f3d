package occm.openstack.access;

import static occm.openstack.config.GlobalKeys.CA_FILE;
import static occm.openstack.config.GlobalKeys.CA_FILE_CONTENTS;
import static occm.openstack.config.GlobalKeys.CERT_FILE;
import static occm.openstack.config.GlobalKeys.KEY_FILE;

import java.util.Optional;
import occm.core.tls.MachineRoots;
import occm.core.tls.Pem;
import occm.core.tls.TlsSettings;
import occm.core.tls.TlsSettings.ClientCertificate;
import occm.core.tls.TlsSettings.Trust;
import occm.openstack.config.ConfigKey;
import occm.openstack.config.TextFile;

/** Reads the PEM files that the configuration names, or else the machine's roots. */
final class TlsFiles {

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
    return MachineRoots.read(host.root(), host.environment(), host::path, files::watch);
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
}

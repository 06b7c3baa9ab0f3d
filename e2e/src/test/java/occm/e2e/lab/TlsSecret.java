package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import occm.e2e.Folder;
import occm.e2e.Program;

/** A new key and a certificate that signs itself, in the forms that cert-manager writes. */
record TlsSecret(Folder folder) {
  enum Algorithm {
    RSA("openssl genrsa -traditional -out tls.key 2048"),
    EC("openssl ecparam -name prime256v1 -genkey -noout -out tls.key");

    private final String command;

    Algorithm(String command) {
      this.command = command;
    }
  }

  static TlsSecret issue(Algorithm key, String host) {
    var folder = Folder.create("secret");
    var sign = "openssl req -x509 -key tls.key -subj /CN=" + host + " -out tls.crt";
    Program.start(folder, "sh", "-c", key.command + " && " + sign).output();
    return new TlsSecret(folder);
  }

  String path(String file) {
    return folder.resolve(file).toString();
  }

  void put(Lab lab, String namespace, String name) {
    var secret =
        new SecretBuilder()
            .withNewMetadata()
            .withNamespace(namespace)
            .withName(name)
            .and()
            .withType("kubernetes.io/tls")
            .addToStringData("tls.crt", read("tls.crt"))
            .addToStringData("tls.key", read("tls.key"))
            .addToStringData("ca.crt", read("tls.crt"))
            .build();
    lab.kube().resource(secret).forceConflicts().serverSideApply();
  }

  private String read(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package occm.core.kubeconfig;

import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A token in the kubeconfig itself. The file is read again only when the token is rejected. */
final class InlineToken implements Authenticator {
  private static final Logger LOG = LoggerFactory.getLogger(InlineToken.class);

  private final Path kubeconfig;
  private final Optional<String> server;
  private volatile Credentials credentials;

  InlineToken(KubeconfigFile file, Credentials first) {
    this.kubeconfig = file.path();
    this.server = KubeconfigFile.given(file.cluster().server());
    this.credentials = first;
  }

  @Override
  public Credentials current() {
    return credentials;
  }

  @Override
  public void rejected() {
    try {
      var file = KubeconfigFile.read(kubeconfig);
      // A file that now leads to another cluster holds that cluster's token.
      if (server.equals(KubeconfigFile.given(file.cluster().server()))) {
        KubeconfigFile.given(file.user(true).token())
            .ifPresent(token -> credentials = Credentials.bearer(token));
      }
    } catch (KubeconfigException unusable) {
      LOG.debug("No new token was found", unusable);
    }
  }
}

package occm.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import occm.e2e.Folder;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;
import org.testcontainers.utility.DockerImageName;

/** The container engine at DOCKER_HOST, and no other, with the built image loaded into it. */
final class Engine {
  private Engine() {}

  static void loadTheImage() throws IOException {
    var host = System.getenv("DOCKER_HOST");
    assertThat(host).as("DOCKER_HOST, which ./test --containers sets").isNotNull();
    // Testcontainers would prefer an engine named in the home folder, or look for another.
    System.setProperty("user.home", Folder.create("home").path().toString());
    var transport = TransportConfig.builder().dockerHost(URI.create(host)).build();
    try (var docker = DockerClientProviderStrategy.getClientForConfig(transport);
        var archive = Files.newInputStream(Artifact.IMAGE.file())) {
      assertThatCode(() -> docker.infoCmd().exec())
          .as("A container engine must answer at %s", host)
          .doesNotThrowAnyException();
      docker.loadImageCmd(archive).exec();
    }
    assertThat(DockerClientFactory.instance().getTransportConfig().getDockerHost().getPath())
        .isEqualTo(transport.getDockerHost().getPath());
  }

  /** A container that fails to start, rather than pull, if the image is not there. */
  static GenericContainer<?> container(String image) {
    var container = new GenericContainer<>(DockerImageName.parse(image));
    container.withImagePullPolicy(_ -> false);
    return container;
  }
}

package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.e2e.Repository;

/** The Services of a page in docs/guides, and the keys that it adds to cloud.conf. */
record GuideManifest(String page, String text) {
  /** It needs a second region with Nodes of its own. */
  private static final String CANNOT_RUN = "regions.md";

  private static final Pattern KIND_SERVICE = Pattern.compile("(?m)^kind: Service$");

  /** The pages that have a Service and match {@code -Dlab.guides}. */
  static List<GuideManifest> all() throws IOException {
    var chosen = Pattern.compile(System.getProperty("lab.guides", ""));
    var guides = new ArrayList<GuideManifest>();
    try (var files = Files.list(Repository.file("docs/guides"))) {
      for (var file : files.sorted().toList()) {
        var page = file.getFileName().toString();
        var text = Files.readString(file);
        if (KIND_SERVICE.matcher(text).find()
            && !page.equals(CANNOT_RUN)
            && chosen.matcher(page).find()) {
          guides.add(new GuideManifest(page, text));
        }
      }
    }
    return guides;
  }

  String keys() {
    return String.join("\n", blocks("ini").toList());
  }

  /** Fills in what the reader must. The value is made only if the page has the placeholder. */
  GuideManifest with(String placeholder, Supplier<String> value) {
    return text.contains(placeholder)
        ? new GuideManifest(page, text.replace(placeholder, value.get()))
        : this;
  }

  /** Those that the page leaves to this controller. */
  List<Service> services() {
    boolean classOnly = keys().contains("load-balancer-class-only = true");
    return blocks("yaml")
        .flatMap(block -> Stream.of(block.split("(?m)^---$")))
        .filter(document -> KIND_SERVICE.matcher(document).find())
        .map(document -> new KubernetesSerialization().unmarshal(document, Service.class))
        .filter(service -> !classOnly || service.getSpec().getLoadBalancerClass() != null)
        .toList();
  }

  /** The Secrets that cert-manager would write for the page's Certificates. */
  List<String> issuedSecrets() {
    return Pattern.compile("secretName: (\\S+)")
        .matcher(text)
        .results()
        .map(name -> name.group(1))
        .toList();
  }

  private Stream<String> blocks(String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(block -> block.group(1));
  }

  @Override
  public String toString() {
    return page;
  }
}

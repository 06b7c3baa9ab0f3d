package occm.core.kube;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import tools.jackson.databind.json.JsonMapper;

/** Skips the large fields that no controller reads, such as a Node's images, while parsing. */
final class LeanSerialization {
  @JsonIgnoreProperties("images")
  private interface WithoutImages {}

  @JsonIgnoreProperties("managedFields")
  private interface WithoutManagedFields {}

  private LeanSerialization() {}

  static KubernetesSerialization create() {
    var mapper =
        JsonMapper.builder()
            .addMixIn(NodeStatus.class, WithoutImages.class)
            .addMixIn(ObjectMeta.class, WithoutManagedFields.class)
            .build();
    return new KubernetesSerialization(mapper, false) {
      // Every answer is read as a known class. Registering one would load those of all kinds.
      @Override
      public void registerKubernetesResource(Class<? extends KubernetesResource> kind) {}
    };
  }
}

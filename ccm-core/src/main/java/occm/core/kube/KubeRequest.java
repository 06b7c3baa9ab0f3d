package occm.core.kube;

import java.net.URI;
import java.time.Duration;

/**
 * One request to the API server.
 *
 * @param timeout for the answer and its whole body, or for the headers of a streamed one
 */
record KubeRequest(String method, URI uri, String contentType, String body, Duration timeout) {}

package occm.octavia.model.observed;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.stored.Tags;
import occm.octavia.model.tls.Tls;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Pool;

/** Children are left empty while a load balancer with the owner's tag is pending. */
public record ObservedLoadBalancer(
    LoadBalancer root, List<Listener> listeners, List<ObservedPool> pools) {
  public Optional<ObservedPool> poolOf(Listener listener) {
    return pools.stream()
        .filter(pool -> pool.pool().id().equals(listener.defaultPoolId()))
        .findFirst();
  }

  public List<Member> members() {
    return pools.stream().flatMap(pool -> pool.members().stream()).toList();
  }

  public List<Member> membersOf(List<Listener> some) {
    return some.stream()
        .flatMap(listener -> poolOf(listener).stream())
        .flatMap(pool -> pool.members().stream())
        .toList();
  }

  /** Includes an optional field only if the controller set that field. */
  public Handling handlingOf(Listener listener) {
    var pool = poolOf(listener).map(ObservedPool::pool);
    Predicate<String> isSet =
        field ->
            listener.tags().contains(Tags.marking(field))
                || pool.filter(found -> found.tags().contains(Tags.marking(field))).isPresent();
    var plain = listener.protocol().equals("TERMINATED_HTTPS") ? "HTTP" : listener.protocol();
    var tls =
        new Tls(
            listener.defaultTlsContainerRef(),
            isSet.test("sni_container_refs") ? listener.sniContainerRefs() : List.of(),
            isSet.test("tls_versions") ? listener.tlsVersions() : List.of(),
            isSet.test("tls_ciphers") ? listener.tlsCiphers() : "",
            isSet.test("alpn_protocols") ? listener.alpnProtocols() : List.of(),
            isSet.test("client_ca_tls_container_ref") ? listener.clientCaTlsContainerRef() : "");
    var headers =
        Handling.HEADERS.stream()
            .filter(
                name ->
                    Boolean.parseBoolean(listener.insertHeaders().get(name))
                        && (name.equals(Handling.FORWARDED_FOR) || isSet.test(name)));
    return new Handling(
        listener.protocol(),
        pool.map(Pool::protocol).orElse(plain),
        tls,
        headers.toList(),
        isSet.test("tls_enabled"),
        isSet.test("ca_tls_container_ref") ? pool.orElseThrow().caTlsContainerRef() : "");
  }

  public Optional<Listener> listenerOf(Pool pool) {
    return listeners.stream().filter(one -> one.defaultPoolId().equals(pool.id())).findFirst();
  }

  /** Every reference to a certificate, whoever set it. */
  public Stream<String> references() {
    return Stream.concat(
            listeners.stream()
                .flatMap(
                    one ->
                        Stream.concat(
                            Stream.of(one.defaultTlsContainerRef(), one.clientCaTlsContainerRef()),
                            one.sniContainerRefs().stream())),
            pools.stream().map(one -> one.pool().caTlsContainerRef()))
        .filter(one -> !one.isEmpty());
  }
}

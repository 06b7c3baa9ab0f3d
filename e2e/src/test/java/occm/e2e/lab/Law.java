package occm.e2e.lab;

import static occm.e2e.lab.Traffic.PAST_A_MONITOR;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** While a Service is Ready, an allowed client is answered every time, and a refused one never. */
final class Law {
  private final LabBed bed;
  private final LongAdder allowedCalls = new LongAdder();
  private final LongAdder refusedCalls = new LongAdder();
  private final LongAdder wrongWhileCatchingUp = new LongAdder();
  private final LongAdder addressesThatLagged = new LongAdder();
  private final LongAccumulator longestLag = new LongAccumulator(Math::max, 0);

  /** What became of the calls of both clients. */
  private record Round(List<Reply> allowed, List<Reply> refused, List<Reply> wrong) {
    @Override
    public String toString() {
      return "the allowed client got %s and the refused one %s; the first wrong reply is %s"
          .formatted(Traffic.summary(allowed), Traffic.summary(refused), wrong.getFirst());
    }
  }

  Law(LabBed bed) {
    this.bed = bed;
  }

  void check(LabService service, DrawnService drawn, Draw draw) {
    var ingress = service.ingress();
    assertThat(ingress)
        .as("addresses of %s", service)
        .hasSize(draw.fixed().family() == Draw.Family.BOTH ? 2 : 1);
    Predicate<Reply> right =
        reply ->
            reply.saw("port").equals(String.valueOf(drawn.podPort()))
                && reply.saw("tls").equals("true") == (draw.tls() == Draw.Tls.TO_THE_PODS);
    Together.forEach(
        ingress,
        address ->
            check(
                service,
                Call.to(address.getIp(), drawn.port(draw)).over(draw.transport()),
                draw,
                right));
  }

  private void check(LabService service, Call call, Draw draw, Predicate<Reply> right) {
    var start = Instant.now();
    var round = round(call, draw, right, Traffic.ROUND);
    if (!round.wrong().isEmpty()) {
      addressesThatLagged.increment();
      System.out.printf("Just after Ready at %s, %s: %s%n", call.address(), round, draw);
    }
    while (!round.wrong().isEmpty() && Instant.now().isBefore(start.plus(Traffic.CATCH_UP))) {
      wrongWhileCatchingUp.add(round.wrong().size());
      round
          .wrong()
          .forEach(
              reply -> longestLag.accumulate(Duration.between(start, reply.began()).toMillis()));
      round = round(call, draw, right, Traffic.ROUND);
    }
    if (round.wrong().isEmpty()) {
      round = round(call, draw, right, draw.mayHaveMonitor() ? PAST_A_MONITOR : Traffic.ROUND);
    }
    if (!round.wrong().isEmpty()) {
      throw new AssertionError(
          "At %s port %d, %s. The Service is %s"
              .formatted(call.address(), call.port(), round, service));
    }
  }

  private Round round(Call call, Draw draw, Predicate<Reply> right, int times) {
    boolean inside = call.address().contains(":");
    var one = bed.lab().caller(inside ? Machines.INSIDE : "client");
    var other = bed.lab().caller(inside ? Machines.OTHER_INSIDE : "client");
    var othersCall = inside ? call : call.from(Call.OTHER_CLIENT);
    var ones = one.call(call, times);
    // Without ranges the other client must be answered, which shows that only the ranges refuse it.
    var others =
        other
            .call(draw.ranges() ? othersCall.within(Duration.ofSeconds(2)) : othersCall, times / 2)
            .join();
    var allowed =
        draw.ranges() ? ones.join() : Stream.concat(ones.join().stream(), others.stream()).toList();
    var refused = draw.ranges() ? others : List.<Reply>of();
    allowedCalls.add(allowed.size());
    refusedCalls.add(refused.size());
    return new Round(
        allowed,
        refused,
        Stream.concat(
                allowed.stream().filter(right.negate()), refused.stream().filter(Reply::answered))
            .toList());
  }

  @Override
  public String toString() {
    return "%s calls by allowed clients and %s by refused ones. %s addresses lagged behind Ready, by at most %s ms, in which %s calls went wrong."
        .formatted(
            allowedCalls, refusedCalls, addressesThatLagged, longestLag, wrongWhileCatchingUp);
  }
}

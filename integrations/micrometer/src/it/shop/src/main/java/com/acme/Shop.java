package com.acme;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Each order is browsed and then priced, which takes as long. The timers cover only the pricing, each in its own way. */
public final class Shop {
  private static final int STEPS = 300_000;
  private static long sink = 1;

  private final CompositeMeterRegistry registry = new CompositeMeterRegistry();
  private final ExecutorService mailer = Executors.newSingleThreadExecutor();

  public static void main(String[] args) throws Exception {
    Shop shop = new Shop();
    MeterRegistry tagging = new SimpleMeterRegistry();
    tagging.config().commonTags("region", "north");
    shop.registry.add(new SimpleMeterRegistry()).add(tagging);
    for (long order = 0; ; order++) {
      shop.serve(order % 2 == 0 ? "web" : "phone");
    }
  }

  void serve(String channel) throws Exception {
    browse();
    Timer.Sample sample = Timer.start(registry);
    long nanos = System.nanoTime();
    Instant instant = Instant.now();
    Stopwatch stopwatch = new Stopwatch();
    registry.timer("pricing.wrapped").record(Shop::price);
    registry.timer("pricing.nanos").record(System.nanoTime() - nanos, TimeUnit.NANOSECONDS);
    registry.timer("pricing.instants").record(Duration.between(instant, Instant.now()));
    registry.timer("pricing.stopwatch").record(stopwatch.elapsed());
    mailer.submit(() -> sample.stop(registry.timer("pricing.sampled"))).get();
    Counter.builder("orders").tag("channel", channel).register(registry).increment();
    registry.counter("items").increment(2.5);
    registry.counter("items").increment(0);
  }

  static void browse() {
    sink = Work.steps(sink, STEPS);
  }

  static void price() {
    sink = Work.steps(sink, STEPS);
  }
}

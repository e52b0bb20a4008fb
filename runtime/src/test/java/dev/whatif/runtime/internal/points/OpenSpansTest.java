package dev.whatif.runtime.internal.points;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.Comparator;
import java.util.LongSummaryStatistics;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients in a closed loop, on a fake clock. The first half of the requests is warm-up. */
class OpenSpansTest {
  private static final int REQUESTS = 20_000;
  private static final long SERVER = -1;

  private record Step(long time, boolean begins, int client, long request, long began) {}

  private final Random random = new Random(1);
  private final OpenSpans spans = new OpenSpans();
  private final OpenSpans.Span[] held = new OpenSpans.Span[64];
  private final LongSummaryStatistics truth = new LongSummaryStatistics();
  private final LongSummaryStatistics measured = new LongSummaryStatistics();
  private int swapped;

  private IntUnaryOperator beginThread = client -> 0;
  private IntUnaryOperator endThread = client -> 0;
  private LongFunction<Arguments> atBegin = request -> null;
  private LongFunction<Arguments> atEnd = request -> null;
  private double abandoned;
  private double spareEnds;
  private int unseenBegins;

  private static Arguments arguments(long... keys) {
    Arguments arguments = new Arguments();
    for (long key : keys) {
      arguments.add(key);
    }
    return arguments;
  }

  private void bothHave(LongFunction<Arguments> arguments) {
    atBegin = arguments;
    atEnd = arguments;
  }

  private void run(int clients) {
    PriorityQueue<Step> steps = new PriorityQueue<>(Comparator.comparingLong(Step::time));
    for (int client = 0; client < clients; client++) {
      steps.add(new Step(client, true, client, 0, 0));
    }
    for (long request = 0; request < REQUESTS;) {
      Step step = steps.remove();
      if (step.begins) {
        begin(step, ++request);
        steps.add(new Step(step.time + 15_000 + random.nextInt(14_000), false, step.client, request, step.time));
      } else {
        if (random.nextDouble() >= abandoned) {
          end(step, request > REQUESTS / 2);
        }
        steps.add(new Step(step.time + random.nextInt(2_000), true, step.client, 0, 0));
      }
    }
  }

  private void begin(Step step, long request) {
    if (request > unseenBegins) {
      int thread = beginThread.applyAsInt(step.client);
      held[thread] = spans.open(step.time, held[thread], atBegin.apply(request));
    }
  }

  private void end(Step step, boolean warm) {
    int thread = endThread.applyAsInt(step.client);
    long began = spans.close(held[thread], atEnd.apply(step.request));
    long spare = random.nextDouble() < spareEnds ? spans.close(held[thread], atEnd.apply(-step.request)) : WhatifHooks.NO_SPAN;
    if (warm) {
      truth.accept(step.time - step.began);
      swapped += began == step.began ? 0 : 1;
      for (long start : new long[] {began, spare}) {
        if (start != WhatifHooks.NO_SPAN) {
          measured.accept(step.time - start);
        }
      }
    }
  }

  private void assertTrueMeanAndCount() {
    assertThat(measured.getAverage()).isCloseTo(truth.getAverage(), withinPercentage(1));
    assertThat(measured.getCount()).isCloseTo(truth.getCount(), withinPercentage(0.5));
  }

  private void assertEachSpanIsTrue() {
    assertThat(swapped).isZero();
    assertThat(measured.getCount()).isEqualTo(truth.getCount()).isGreaterThan(REQUESTS / 4);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "1, 8", "1, 200", "4, 32"})
  void eventLoopsWithNoArgumentsGiveTheTrueMean(int loops, int clients) {
    beginThread = client -> client % loops;
    endThread = beginThread;
    run(clients);
    assertTrueMeanAndCount();
    assertThat(spans.mayHaveSwapped()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "4, 1", "2, 4", "8, 50"})
  void workThatMovesBetweenThreadsGivesTheTrueMean(int threads, int clients) {
    beginThread = client -> random.nextInt(threads);
    endThread = beginThread;
    run(clients);
    assertTrueMeanAndCount();
  }

  @Test
  void aQueueToAnotherThreadGivesTheTrueMean() {
    endThread = client -> 1;
    run(8);
    assertTrueMeanAndCount();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "0.2, 0", "0, 0.2", "0.1, 0.05", "0.05, 0.1"})
  void aThreadForEachRequestEndsItsOwnSpans(double abandonedShare, double spareShare) {
    beginThread = client -> client;
    endThread = beginThread;
    abandoned = abandonedShare;
    spareEnds = spareShare;
    run(16);
    assertEachSpanIsTrue();
    assertThat(spans.mayHaveSwapped()).isFalse();
  }

  @Test
  void aRequestThatBothHaveNamesItsSpanWhateverElseGoesOn() {
    atBegin = request -> arguments(SERVER, request);
    atEnd = request -> arguments(SERVER, -200, request);
    abandoned = 0.2;
    spareEnds = 0.1;
    unseenBegins = 8;
    run(8);
    assertEachSpanIsTrue();
  }

  @ParameterizedTest
  @CsvSource({"1", "3", "20", "50", "300"})
  void anArgumentThatSeveralRequestsHaveKeepsTheMeanTrue(int values) {
    bothHave(request -> arguments(new Random(request * 0x9E3779B97F4A7C15L).nextInt(values)));
    run(8);
    // Of three open spans with one key, the oldest may be taken for abandoned.
    assertThat(measured.getAverage()).isCloseTo(truth.getAverage(), withinPercentage(2));
    assertThat(measured.getCount()).isCloseTo(truth.getCount(), withinPercentage(2));
  }

  @Test
  void argumentsThatAreEqualByChanceNameNoSpan() {
    beginThread = client -> client;
    endThread = beginThread;
    bothHave(request -> arguments(random.nextInt(20)));
    run(8);
    assertEachSpanIsTrue();
  }
}

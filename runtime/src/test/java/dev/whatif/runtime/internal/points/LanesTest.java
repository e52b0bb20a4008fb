package dev.whatif.runtime.internal.points;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.PointKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LanesTest {
  private static final int VISITS = 20_000;

  private final Lanes lanes = new Lanes();
  private final Point point = new Point("done", PointKind.THROUGHPUT);

  @Test
  void livingThreadsNeverShareALaneAndNoVisitIsLostWhenLanesPassOn() throws InterruptedException {
    int threads = Lanes.COUNT + 2;
    List<Integer> expected = new ArrayList<>(List.of(Lanes.SHARED, Lanes.SHARED));
    IntStream.range(0, Lanes.COUNT).forEach(expected::add);
    for (int generation = 1; generation <= 3; generation++) {
      assertThat(visitFrom(threads)).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(point.visits()).isEqualTo((long) generation * threads * VISITS);
    }
  }

  private Queue<Integer> visitFrom(int count) throws InterruptedException {
    Queue<Integer> claimed = new ConcurrentLinkedQueue<>();
    Phaser allHaveClaimed = new Phaser(count);
    List<Thread> threads = IntStream.range(0, count).mapToObj(i -> new Thread(() -> {
      int lane = lanes.claim();
      claimed.add(lane);
      allHaveClaimed.arriveAndAwaitAdvance();
      for (int visit = 0; visit < VISITS; visit++) {
        if (lane == Lanes.SHARED) {
          point.count();
        } else {
          point.countIn(lane);
        }
      }
    })).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return claimed;
  }
}

package dev.whatif.report;

import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.report.internal.ByBuild;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Details.PointId;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A profile in Coz's text format, for Coz's viewer. */
public final class CozReport {
  /** The viewer adds up the windows of one speedup, so those past this many are added up here. */
  private static final int MAX_WINDOWS = 32;
  private static final long SAMPLE_NANOS = 1_000_000;

  private ByBuild<Map<Key, Windows>> builds = new ByBuild<>(LinkedHashMap::new);
  private final Profile profile;

  /** The baselines of a batch job serve every target, and have none. */
  private record Key(@Nullable Target target, PointId point, long percent) {}

  private static final class Windows {
    /** Each holds a count, a cost and the target's time. */
    final List<long[]> sums = new ArrayList<>();
    int next;

    void add(long count, long cost, long targetNanos) {
      if (next == sums.size()) {
        sums.add(new long[3]);
      }
      long[] sum = sums.get(next);
      sum[0] += count;
      sum[1] += cost;
      sum[2] += targetNanos;
      next = (next + 1) % MAX_WINDOWS;
    }
  }

  /** Reads the files as {@link Profile#read} does. */
  public CozReport(List<Path> files, Selection selection) {
    if (!selection.groupBy().isEmpty()) {
      throw new BadInputException("--group-by: a Coz file holds one group. Choose it with --where.");
    }
    profile = ProfileFiles.read(files, selection, this::startOver).get(0);
  }

  private Consumer<Entry> startOver() {
    builds = new ByBuild<>(LinkedHashMap::new);
    return this::add;
  }

  public Profile profile() {
    return profile;
  }

  private void add(Entry entry) {
    Map<Key, Windows> build = builds.of(entry);
    if (!(entry instanceof Experiment experiment)) {
      return;
    }
    for (Window window : experiment.windows()) {
      for (Reading reading : window.readings()) {
        boolean shared = reading.kind() == PointKind.RUN_TIME && window.isBaseline();
        long cost = reading.kind() == PointKind.LATENCY ? reading.latencyNanos() : reading.nanos() - reading.delayNanos();
        if ((shared || experiment.target() != null) && window.slowdown() == 0 && cost > 0) {
          Key key = new Key(shared ? null : experiment.target(), new PointId(reading.point(), reading.kind()),
              Math.round(100 * window.speedup()));
          build.computeIfAbsent(key, first -> new Windows()).add(reading.count(), cost, window.targetNanos());
        }
      }
    }
  }

  public void write(Appendable out) throws IOException {
    Result result = profile.result();
    out.append("startup\ttime=" + (result.runs().isEmpty() ? 0 : result.runs().get(0).epochMillis() * 1_000_000) + "\n");
    Map<Key, Windows> build = builds.of(result);
    Set<Key> givenBaselines = new HashSet<>();
    for (Map.Entry<Key, Windows> each : build.entrySet()) {
      Key key = each.getKey();
      if (key.target != null) {
        Windows shared = build.get(new Key(null, key.point, 0));
        Key baseline = new Key(key.target, key.point, 0);
        if (shared != null && givenBaselines.add(baseline)) {
          experiments(key.target, baseline, shared, out);
        }
        experiments(key.target, key, each.getValue(), out);
      }
    }
    Details details = profile.details();
    for (Target target : details.targets().stream().sorted(Comparator.comparing(Target::toString)).toList()) {
      long samples = Math.round(details.sampledNanos(target) / SAMPLE_NANOS);
      if (samples > 0 && target.isPlain()) {
        out.append("samples\tlocation=" + nameOf(target) + "\tcount=" + samples + "\n");
      }
    }
  }

  private static String nameOf(Target target) {
    Place place = Place.of(target);
    return Words.printable(place.inProcess(place.fullName()));
  }

  private static void experiments(Target target, Key key, Windows windows, Appendable out) throws IOException {
    String head = "experiment\tselected=" + nameOf(target) + "\tspeedup="
        + Words.decimal(key.percent / 100.0, 2);
    String name = Words.printable(key.point.name());
    for (long[] sum : windows.sums) {
      out.append(head + "\tduration=" + sum[1] + "\tselected-samples=" + sum[2] / SAMPLE_NANOS + "\n");
      // The viewer takes a whole number of open spans. One span, open for the sum of the lengths, gives the same latency.
      out.append(key.point.kind() == PointKind.LATENCY
          ? "latency-point\tname=" + name + "\tarrivals=" + sum[0] + "\tdepartures=" + sum[0] + "\tdifference=1\n"
          : "throughput-point\tname=" + name + "\tdelta=" + sum[0] + "\n");
    }
  }
}

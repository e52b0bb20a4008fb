package dev.whatif.runtime.internal.context;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A progress point that the options put on regions.
 *
 * @param id the point's id
 * @param name the point's name
 */
public record RegionPoint(RegionSpec spec, Role role, int id, String name) {
  /** Whether a region is counted, is timed, or is the BEGIN or the END of a span. */
  public enum Role { VISIT, TIME, OPEN, CLOSE }

  static List<RegionPoint> allOf(Options options, ToIntBiFunction<String, PointKind> ids) {
    List<RegionPoint> points = new ArrayList<>();
    for (Spec spec : options.progress()) {
      add(spec, Role.VISIT, spec.toString(), ids, points);
    }
    for (LatencySpec latency : options.latency()) {
      add(latency.begin(), latency.end() == null ? Role.TIME : Role.OPEN, latency.toString(), ids, points);
      add(latency.end(), Role.CLOSE, latency.toString(), ids, points);
    }
    return points;
  }

  private static void add(
      @Nullable Spec spec, Role role, String name, ToIntBiFunction<String, PointKind> ids, List<RegionPoint> points) {
    if (spec != null && spec.region() != null) {
      int id = ids.applyAsInt(name, role == Role.VISIT ? PointKind.THROUGHPUT : PointKind.LATENCY);
      points.add(new RegionPoint(spec.region(), role, id, name));
    }
  }
}

package dev.whatif.analysis;

import dev.whatif.profile.PointKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The findings for one progress point.
 *
 * @param baselineNanos the unchanged program's time per visit, mean latency or run time; 0 if it was never measured
 * @param opportunities best first; empty if the point cannot be ranked
 * @param caveat why the point has no gains, is not ranked, or has corrected or widened curves, in full sentences
 */
public record Point(
    String name, PointKind kind, double baselineNanos, List<Opportunity> opportunities, @Nullable String caveat) {}

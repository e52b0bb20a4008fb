package dev.whatif.analysis.internal;

import dev.whatif.analysis.Verification;
import dev.whatif.analysis.Verification.Outcome;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares real slowdowns with the predictions for undoing them. */
final class Verifier {
  private static final int MIN_EXPERIMENTS = 3;

  private record Subject(Target target, PointModel point, double slowdown) {}

  private record Observations(Cell losses, Cell differences) {}

  private final Map<Subject, Observations> subjects = new LinkedHashMap<>();

  void add(Target target, PointModel point, double slowdown, List<Window> windows) {
    Cost baseline = cost(point, windows, Window::isBaseline);
    Cost slowed = cost(point, windows, window -> window.slowdown() == slowdown && window.speedup() == 0);
    Cost undone = cost(point, windows, window -> window.slowdown() == slowdown && window.speedup() > 0);
    if (baseline == null || slowed == null || undone == null) {
      return;
    }
    Observations observations = subjects.computeIfAbsent(
        new Subject(target, point, slowdown), key -> new Observations(new Cell(new Noise()), new Cell(new Noise())));
    boolean disturbed = baseline.disturbed() || slowed.disturbed() || undone.disturbed();
    observations.losses.add(1 - baseline.time() / slowed.time(), 0, disturbed);
    observations.differences.add((baseline.time() - undone.time()) / slowed.time(), 0, disturbed);
  }

  List<Verification> verifications() {
    return subjects.entrySet().stream().map(entry -> verify(entry.getKey(), entry.getValue())).toList();
  }

  private static Verification verify(Subject subject, Observations observations) {
    Moments differences = observations.differences.moments();
    double loss = observations.losses.moments().gain();
    double difference = differences.gain();
    double variance = differences.count() < 2 ? Variance.UNKNOWN.value() : differences.scatter() / differences.degrees();
    double margin = Math.hypot(Statistics.margin(variance / differences.count(), differences.degrees()), Fit.allowance(0));
    Outcome outcome = Outcome.NOT_ENOUGH_DATA;
    if (differences.count() >= MIN_EXPERIMENTS) {
      if (Math.abs(difference) - margin > Verification.TOLERANCE) {
        outcome = Outcome.DISAGREE;
      } else if (Math.max(Math.abs(difference), margin) <= Verification.TOLERANCE) {
        outcome = Outcome.AGREE;
      }
    }
    return new Verification(subject.target, subject.point.name(), subject.point.kind(), subject.slowdown, differences.count(),
        loss, loss + difference, difference - margin, difference + margin, outcome);
  }

  private static @Nullable Cost cost(PointModel point, List<Window> windows, Predicate<Window> role) {
    for (Window window : windows) {
      Reading reading = role.test(window) ? point.readingIn(window) : null;
      if (reading != null) {
        return Cost.of(window, reading, point.kind());
      }
    }
    return null;
  }
}

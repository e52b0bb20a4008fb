package dev.whatif.benchmarks;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Sets the gain that whatif predicts for a library's slow line beside the gain from really changing the setting. */
final class RealChange {
  private static final int PROFILE_SECONDS = Integer.getInteger("seconds", 45);
  private static final int SURVEY_SECONDS = 14;
  private static final int ALTERNATION_SECONDS = 2 * PROFILE_SECONDS / 3;

  private RealChange() {}

  static void measure(Library library) throws IOException, InterruptedException {
    Path slow = Jvm.newProfile(library + "-slow");
    Path fast = Jvm.newProfile(library + "-fast");
    // H2's threads share counters, whose cost changes with the cores that a run happens to get, and so would the line's share.
    String threads = "-Dthreads=" + (library == Library.H2 ? 1 : 2);
    library.profiled(PROFILE_SECONDS, "slow", slow, "speedups=0,25,50,75,95").withFlags(threads).run();
    library.profiled(SURVEY_SECONDS, "fast", fast, "speedups=0").withFlags(threads).run();
    Jvm.Outcome real = library.plain(ALTERNATION_SECONDS, "both").withFlags(threads).run();

    Predicate<Target> changed = target -> (target.className() + "#" + target.method()).matches(library.changedCode);
    List<Opportunity> ranking = Jvm.analyse(slow).points().get(0).opportunities();
    Opportunity line = ranking.stream().filter(opportunity -> changed.test(opportunity.target())).findFirst()
        .orElseThrow(() -> new IOException("the slow line is not ranked in " + slow));
    double speedup = (cost(slow, changed, changed) - cost(fast, changed, changed)) / cost(slow, line.target()::equals, changed);
    System.out.printf("%s ranks %d of %d, and the setting makes it %.0f%% faster%n", line.target(), ranking.indexOf(line) + 1,
        ranking.size(), 100 * speedup);
    System.out.printf("time saved: predicted %.1f%% +- %.1f, measured %.1f%% +- %.1f%n", 100 * at(speedup, line, Gain::gain),
        100 * at(speedup, line, Gain::margin), 100 * real.number(0), 100 * real.number(2));
  }

  /**
   * Some code's CPU time in an ordinary profile, in units of the unchanged code's. That does the same work under both
   * settings, so the machine's speed cancels. The first half of the surveys is left out as warm-up.
   */
  private static double cost(Path profile, Predicate<Target> code, Predicate<Target> changed) throws IOException {
    List<Survey> surveys = new ArrayList<>();
    ProfileReader.read(profile, entry -> {
      if (entry instanceof Survey survey) {
        surveys.add(survey);
      }
    });
    List<Survey.Share> shares = surveys.stream().skip(surveys.size() / 2).flatMap(survey -> survey.shares().stream()).toList();
    return cpu(shares, code) / cpu(shares, changed.negate());
  }

  private static double cpu(List<Survey.Share> shares, Predicate<Target> code) {
    return shares.stream().filter(share -> code.test(share.target())).mapToDouble(Survey.Share::cpuNanos).sum();
  }

  /** Reads a curve along the straight piece that holds the speedup, or else along its last. */
  private static double at(double speedup, Opportunity opportunity, ToDoubleFunction<Gain> value) {
    Gain from = new Gain(0, 0, 0, 0);
    Gain to = from;
    for (Gain entry : opportunity.curve()) {
      from = to;
      to = entry;
      if (to.speedup() >= speedup && to.speedup() > 0) {
        break;
      }
    }
    double part = (speedup - from.speedup()) / (to.speedup() - from.speedup());
    return (1 - part) * value.applyAsDouble(from) + part * value.applyAsDouble(to);
  }
}

package dev.whatif.benchmarks;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whether separate runs on a program with hundreds of candidate lines put the same three first. */
final class Agreement {
  private static final int SECONDS = Integer.getInteger("seconds", 60);
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final int TOP = 3;

  private Agreement() {}

  static void measure(Library library) throws IOException, InterruptedException {
    List<List<Opportunity>> rankings = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Path profile = Jvm.newProfile(library + "-agreement-" + round);
      library.profiled(SECONDS, "fast", profile, "mode=line").run();
      rankings.add(Jvm.analyse(profile).points().get(0).opportunities());
    }
    List<Target> leaders = rankings.stream().flatMap(ranking -> top(ranking).stream()).distinct().toList();
    List<Gain> disputed = new ArrayList<>();
    for (Target target : leaders) {
      boolean agreed = rankings.stream().allMatch(ranking -> top(ranking).contains(target));
      StringBuilder row = new StringBuilder(String.format("%-64s", target));
      for (List<Opportunity> ranking : rankings) {
        Gain gain = ranking.stream().filter(each -> each.target().equals(target)).map(Opportunity::last).findAny().orElse(null);
        row.append(gain == null ? "  not tried           " : String.format(" %s%4.1f (%4.1f to %4.1f)",
            top(ranking).contains(target) ? "*" : " ", 100 * gain.gain(), 100 * gain.low(), 100 * gain.high()));
        if (gain != null && !agreed) {
          disputed.add(gain);
        }
      }
      System.out.println(row);
    }
    boolean overlap = disputed.stream().allMatch(one -> disputed.stream().allMatch(other -> one.low() <= other.high()));
    System.out.println(disputed.isEmpty() ? "the top three agree" : String.format(
        "the top three differ among targets whose intervals %s, and are at most %.1f points wide either way",
        overlap ? "overlap" : "do not all overlap", 100 * disputed.stream().mapToDouble(Gain::margin).max().orElseThrow()));
  }

  private static List<Target> top(List<Opportunity> ranking) {
    return ranking.stream().limit(TOP).map(Opportunity::target).toList();
  }
}

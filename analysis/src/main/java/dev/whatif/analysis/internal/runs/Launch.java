package dev.whatif.analysis.internal.runs;

import dev.whatif.analysis.internal.runs.Difference.Kind;
import dev.whatif.profile.RunStart;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs that are pooled or left out together: a series, the members of a group that ran at one time, or else a single run. */
public final class Launch {
  /** One process, over all of its runs. */
  private record Member(RunStart start, Times times, Map<String, String> loaded) {}

  private final List<Run> runs = new ArrayList<>();
  private final Map<String, Member> members = new TreeMap<>();
  private final Set<String> hosts = new HashSet<>();
  private final Set<Long> seeds = new HashSet<>();
  private final Rates rates = new Rates();
  private long epochMillis = Long.MIN_VALUE;
  private long lastPosition;
  private boolean measured;

  private Launch() {}

  /** Sorts one build's runs, given in the order in which they were read, into launches. The one to report on comes first. */
  public static List<Launch> newestFirst(Collection<Run> runs) {
    boolean group = runs.stream().anyMatch(run -> !run.process.isEmpty());
    List<Launch> launches = new ArrayList<>();
    Map<List<Object>, Launch> ofSeries = new HashMap<>();
    for (Run run : runs) {
      RunStart start = run.start;
      Launch last = launches.isEmpty() ? null : launches.get(launches.size() - 1);
      Launch launch = !start.series().isEmpty()
          ? ofSeries.computeIfAbsent(List.of(start.series(), run.host(), start.mode(), start.scope()), key -> new Launch())
          : last != null && (group ? last.isJoinedBy(run) : last.isContinuedBy(run)) ? last : new Launch();
      if (launch.runs.isEmpty()) {
        launches.add(launch);
      }
      launch.add(run, group);
    }
    joinThoseWithoutBaseline(launches, group);
    launches.sort(Comparator.comparingLong(launch -> launch.epochMillis));
    Collections.reverse(launches);
    // The JVMs of one command share its seed, and a script's last step may be a short one of no interest.
    Set<Long> command = launches.get(0).seeds;
    launches.stream().takeWhile(launch -> !Collections.disjoint(launch.seeds, command)).filter(launch -> launch.measured)
        .findFirst().ifPresent(launch -> moveToFront(launches, launch));
    // A batch job's series begins with a survey, which has no time to hold earlier ones against.
    Launch newest = launches.get(0);
    if (!newest.hasRates()) {
      launches.stream().filter(launch -> launch.isBatchJob() && launch.hasRates() && launch.mayBeLike(newest)).findFirst()
          .ifPresent(launch -> moveToFront(launches, launch));
    }
    return launches;
  }

  private static void moveToFront(List<Launch> launches, Launch launch) {
    Collections.rotate(launches.subList(0, launches.indexOf(launch) + 1), 1);
  }

  /** In an older profile, a command that added a few runs to a batch job relied on the baselines before it. */
  private static void joinThoseWithoutBaseline(List<Launch> launches, boolean group) {
    for (int i = launches.size() - 1; i > 0; i--) {
      Launch earlier = launches.get(i - 1);
      if (!launches.get(i).hasRates() && earlier.isOfSameJobAs(launches.get(i).runs.get(0))) {
        launches.remove(i).runs.forEach(run -> earlier.add(run, group));
      }
    }
  }

  private boolean isBatchJob() {
    return runs.stream().anyMatch(run -> run.isBatchWindow);
  }

  private boolean mayBeLike(Launch newest) {
    Difference difference = differenceFrom(newest, null);
    return difference == null || difference.kind() == Kind.UNKNOWN;
  }

  /** Members that run at one time write in turns. A load generator may have nothing to write. */
  private boolean isJoinedBy(Run member) {
    return !measured || member.firstPosition < lastPosition;
  }

  /** Older profiles name no series. A command's runs share its seed, and those of a bare agent share none. */
  private boolean isContinuedBy(Run run) {
    return isOfSameJobAs(run) && (seeds.contains(run.start.seed()) || seeds.size() == runs.size());
  }

  private boolean isOfSameJobAs(Run run) {
    RunStart last = runs.get(runs.size() - 1).start;
    return run.isBatchWindow && run.start.series().isEmpty() && last.series().isEmpty() && hosts.contains(run.host())
        && last.mode() == run.start.mode() && last.scope().equals(run.start.scope()) && last.facts().equals(run.start.facts());
  }

  private void add(Run run, boolean group) {
    runs.add(run);
    seeds.add(run.start.seed());
    hosts.add(run.host());
    epochMillis = Math.max(epochMillis, run.start.epochMillis());
    lastPosition = Math.max(lastPosition, run.lastPosition);
    measured |= run.measured;
    rates.addWarm(run.rates);
    if (!group || !run.process.isEmpty()) {
      Member member = members.computeIfAbsent(run.process, label -> new Member(run.start, new Times(), new TreeMap<>()));
      member.times.add(run.times);
      member.loaded.putAll(run.loaded);
    }
  }

  public List<Run> runs() {
    return runs;
  }

  public Set<String> hosts() {
    return hosts;
  }

  public boolean hasRates() {
    return !rates.isEmpty();
  }

  /**
   * Null if this is shown to be like the newest.
   *
   * @param onSameHosts the newest pooled launch on these hosts. Hosts differ in speed, so only its rates can be compared.
   */
  public @Nullable Difference differenceFrom(Launch newest, @Nullable Launch onSameHosts) {
    Difference difference = otherCode(newest);
    boolean comparable = false;
    for (Map.Entry<String, Member> each : members.entrySet()) {
      Member now = newest.members.get(each.getKey());
      if (now != null && difference == null) {
        difference = difference(each.getValue(), now);
        comparable |= each.getValue().times.isComparableTo(now.times);
      }
    }
    if (difference == null && onSameHosts != null) {
      difference = rates.differenceFrom(onSameHosts.rates);
      // Without a baseline, a batch job's times cannot be told from those of another input.
      comparable &= (hasRates() && onSameHosts.hasRates()) || !isBatchJob();
    }
    return difference != null || comparable ? difference : new Difference(Kind.UNKNOWN, "");
  }

  private static @Nullable Difference difference(Member then, Member now) {
    if (then.start.mode() != now.start.mode()) {
      return new Difference(Kind.MODE, then.start.mode().name().toLowerCase(Locale.ROOT));
    }
    if (!Set.copyOf(then.start.scope()).equals(Set.copyOf(now.start.scope()))) {
      return new Difference(Kind.SCOPE, String.join(", ", then.start.scope()));
    }
    return then.times.differenceFrom(now.times);
  }

  /** Null unless a class that both sampled was loaded with other bytes. */
  public @Nullable Difference otherCode(Launch other) {
    for (Map.Entry<String, Member> each : members.entrySet()) {
      Map<String, String> digests = other.members.getOrDefault(each.getKey(), each.getValue()).loaded;
      for (Map.Entry<String, String> own : each.getValue().loaded.entrySet()) {
        if (!digests.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue())) {
          return new Difference(Kind.CODE, own.getKey());
        }
      }
    }
    return null;
  }
}

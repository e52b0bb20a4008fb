package dev.whatif.analysis;

import dev.whatif.analysis.internal.runs.Difference;
import dev.whatif.analysis.internal.runs.Launch;
import dev.whatif.analysis.internal.runs.Run;
import dev.whatif.profile.Entry;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the runs of a build that may be pooled: the newest, and the earlier ones that are shown to be like it. It keeps a small
 * summary of each run, and no entries. For one thread at a time.
 */
public final class Pool {
  private final boolean poolsUnlike;
  /** For each build, its runs by their id, in the order in which they were read. */
  private final Map<List<String>, Map<String, Run>> builds = new HashMap<>();
  /** A member of a group can move on to another build, so an id means what its last start said. */
  private final Map<String, Run> current = new HashMap<>();
  /** One copy of each target for all the summaries. */
  private final Map<Target, Target> targets = new HashMap<>();
  private final Set<Run> leftOut = new HashSet<>();
  private List<String> notes = List.of();
  private @Nullable Launch newest;
  private long position;

  /** If it pools unlike runs, it leaves none out and only notes how they differ. */
  public Pool(boolean poolsUnlike) {
    this.poolsUnlike = poolsUnlike;
  }

  /** Takes each entry once. A run's start must come before its other entries. */
  public void add(Entry entry) {
    Run run = runOf(entry);
    if (run != null) {
      run.add(entry, position++);
    }
  }

  private @Nullable Run runOf(Entry entry) {
    if (entry instanceof RunStart start) {
      current.put(start.run(), runsOf(start).computeIfAbsent(start.run(),
          id -> new Run(start, position, target -> targets.computeIfAbsent(target, first -> first))));
    }
    return current.get(entry.run());
  }

  private Map<String, Run> runsOf(RunStart start) {
    return builds.computeIfAbsent(List.of(start.program(), start.build()), key -> new LinkedHashMap<>());
  }

  /** Whether the last choice left this entry's run out. Ask in the order in which the entries were added. */
  public boolean leavesOut(Entry entry) {
    return leftOut.contains(runOf(entry));
  }

  /** Chooses anew among the runs of this run's build, which must have been added. Returns whether the choice has changed. */
  public boolean choose(RunStart ofBuild) {
    List<Launch> launches = Launch.newestFirst(runsOf(ofBuild).values());
    Launch model = launches.get(0);
    newest = model;
    Map<Set<String>, Launch> newestOnHosts = new HashMap<>(Map.of(model.hosts(), model));
    Map<Difference.Kind, Difference> examples = new EnumMap<>(Difference.Kind.class);
    Map<Difference.Kind, Integer> counts = new EnumMap<>(Difference.Kind.class);
    boolean changed = false;
    for (Launch launch : launches) {
      Difference difference = launch.equals(model) ? null : launch.differenceFrom(model, newestOnHosts.get(launch.hosts()));
      if (difference != null) {
        examples.putIfAbsent(difference.kind(), difference);
        counts.merge(difference.kind(), launch.runs().size(), Integer::sum);
      } else if (launch.hasRates()) {
        newestOnHosts.merge(launch.hosts(), launch, (newer, older) -> newer.hasRates() ? newer : older);
      }
      for (Run run : launch.runs()) {
        changed |= (difference != null && !poolsUnlike) ? leftOut.add(run) : leftOut.remove(run);
      }
    }
    List<String> sentences = new ArrayList<>();
    examples.forEach((kind, example) -> sentences.add(sentence(counts.getOrDefault(kind, 0), example)));
    if (!poolsUnlike && !counts.isEmpty()) {
      sentences.add("To see each run, use report --group-by run. To pool them all the same, use report --pool.");
    }
    notes = List.copyOf(sentences);
    return changed;
  }

  private String sentence(int count, Difference example) {
    return count + (count == 1 ? " earlier run is " : " earlier runs are ")
        + (poolsUnlike ? "pooled as asked, though " : "left out, since ") + example.text() + ".";
  }

  /** Which runs the last choice found to differ, and how. */
  public List<String> notes() {
    return notes;
  }

  /** Whether class loaders brought the same code to the newest runs of both pools' last choices. */
  public boolean loadedTheSameAs(Pool other) {
    return newest == null || other.newest == null || newest.otherCode(other.newest) == null;
  }
}

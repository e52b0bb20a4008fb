package dev.whatif.report.internal;

import dev.whatif.analysis.Result;
import dev.whatif.profile.Entry;
import dev.whatif.profile.RunStart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One value for each build, since what different builds measured never adds up. */
public final class ByBuild<T> {
  private final Map<List<String>, T> ofBuild = new HashMap<>();
  private final Map<String, T> ofRun = new HashMap<>();
  private final Supplier<T> empty;
  private final T unknown;

  public ByBuild(Supplier<T> empty) {
    this.empty = empty;
    this.unknown = empty.get();
  }

  /** The value for the entry's build. A run's start must come before its other entries. */
  public T of(Entry entry) {
    if (entry instanceof RunStart start) {
      ofRun.put(start.run(), ofBuild.computeIfAbsent(List.of(start.program(), start.build()), key -> empty.get()));
    }
    return ofRun.getOrDefault(entry.run(), unknown);
  }

  /** The value for the build that the result is about. */
  public T of(Result result) {
    return result.runs().isEmpty() ? unknown : of(result.runs().get(0));
  }
}

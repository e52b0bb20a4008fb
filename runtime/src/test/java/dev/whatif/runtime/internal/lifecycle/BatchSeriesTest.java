package dev.whatif.runtime.internal.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Mode;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchSeriesTest {
  private final List<Entry> profile = new ArrayList<>();

  /** Adds a run to the profile, and returns the earlier ones whose entries it could use. */
  private List<String> run(String id, String build, String name, int length) {
    RunStart start = new RunStart(id, 1, "Job", build, "17", 2, "perf", Mode.LINE, 7, List.of()).in(name);
    BatchSeries series = new BatchSeries(start, length);
    profile.forEach(series);
    profile.addAll(List.of(start.in(series.name()), new Survey(id, 1, 1, List.of())));
    return series.earlier().stream().filter(Survey.class::isInstance).map(Entry::run).toList();
  }

  @Test
  void aRunUsesOnlyTheSurveysOfItsOwnSeriesAndBuild() {
    assertThat(run("a", "build", "first", 2)).isEmpty();
    assertThat(run("b", "build", "second", 2)).isEmpty();
    assertThat(run("c", "build", "first", 2)).containsExactly("a");
    assertThat(run("d", "build", "first", 2)).containsExactly("a", "c");
    assertThat(run("e", "other", "first", 2)).isEmpty();
  }

  @Test
  void aSeriesWithNoNameEndsAfterItsLength() {
    assertThat(run("a", "build", "", 2)).isEmpty();
    assertThat(run("b", "build", "", 2)).containsExactly("a");
    assertThat(run("c", "build", "", 2)).isEmpty();
    assertThat(run("d", "build", "", 2)).containsExactly("c");
  }

  @Test
  void aLengthOfOneSetsNoEnd() {
    run("a", "build", "", 1);
    run("b", "build", "", 1);
    assertThat(run("c", "build", "", 1)).containsExactly("a", "b");
  }
}

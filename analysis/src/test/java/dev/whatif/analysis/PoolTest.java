package dev.whatif.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Mode;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The program spends each request in a database and then in a cache. Its times are in microseconds. */
class PoolTest {
  private static final Target DB = new Target("Shop", "db", 5);
  private static final Target CACHE = new Target("Shop", "cache", 6);

  private final List<Entry> entries = new ArrayList<>();
  private Pool pool = new Pool(false);

  private void start(String run, String series, long seed) {
    entries.add(
        new RunStart(run, entries.size(), "Shop", "b", "17", 2, "perf", Mode.LINE, seed, List.of("shop"), Map.of(), series));
  }

  private void survey(String run, long db, long cache, Map<String, String> loaded) {
    List<Survey.Share> shares = List.of(new Survey.Share(DB, 0, 500_000 * db), new Survey.Share(CACHE, 0, 500_000 * cache));
    entries.add(new Survey(run, 500_000 * (db + cache), 0, shares, List.of(), loaded));
  }

  private void baseline(String run, PointKind kind, long count, long db, long cache) {
    long nanos = 1000 * count * (db + cache);
    entries.add(new Experiment(run, DB, null, 0, List.of(
        new Window(0, 0, nanos, 1000 * count * db, 0, 0, List.of(new Reading("serve", kind, count, nanos, 0, 0, List.of()))))));
  }

  private void baselines(String run, long db, long cache) {
    for (int i = 0; i < 8; i++) {
      baseline(run, PointKind.THROUGHPUT, 20, db, cache);
    }
  }

  private void service(String run, long db, long cache, Map<String, String> loaded) {
    start(run, "", entries.size());
    survey(run, db, cache, loaded);
    baselines(run, db, cache);
  }

  private void service(String run, long db, long cache) {
    service(run, db, cache, Map.of());
  }

  /** One command's survey run and two timed runs. Profiles from before there were series have only its seed. */
  private void batch(String name, boolean hasSeries, long db, long cache) {
    for (int run = 0; run < 3; run++) {
      start(name + run, hasSeries ? name : "", name.hashCode());
      if (run == 0) {
        survey(name + run, db, cache, Map.of());
      } else {
        baseline(name + run, PointKind.RUN_TIME, 1, 500 * db, 500 * cache);
      }
    }
  }

  private List<String> pooled() {
    entries.forEach(pool::add);
    pool.choose((RunStart) entries.get(0));
    return entries.stream().filter(entry -> !pool.leavesOut(entry)).map(Entry::run).distinct().toList();
  }

  @Test
  void poolsRunsThatDifferOnlyByNoise() {
    service("a", 3000, 200);
    service("b", 3300, 260);
    assertThat(pooled()).containsExactly("a", "b");
    assertThat(pool.notes()).isEmpty();
  }

  @Test
  void leavesOutARunOfTheSameRateWhoseTimeWentElsewhere() {
    service("like", 210, 2900);
    service("unlike", 3000, 200);
    service("newest", 200, 3000);
    assertThat(pooled()).containsExactly("like", "newest");
    assertThat(pool.notes().get(0)).startsWith("1 earlier run is left out, since the time went to other code");
  }

  @Test
  void leavesOutARunOfTheSameSharesAtAnotherRate() {
    service("a", 1500, 500);
    service("b", 3000, 1000);
    assertThat(pooled()).containsExactly("b");
    assertThat(pool.notes().get(0)).contains("500 a second against 250 now");
  }

  @Test
  void aColdStartIsNoOtherRate() {
    start("cold", "", 1);
    survey("cold", 3000, 1000, Map.of());
    baselines("cold", 9000, 3000);
    baselines("cold", 3000, 1000);
    service("warm", 3000, 1000);
    assertThat(pooled()).containsExactly("cold", "warm");
  }

  @Test
  void hostsMayDifferInSpeedButNotInWhereTheTimeGoes() {
    service("a@slow", 6000, 2000);
    service("b@odd", 1000, 3000);
    service("c@fast", 3000, 1000);
    assertThat(pooled()).containsExactly("a@slow", "c@fast");
  }

  @Test
  void leavesOutARunToWhichALoaderBroughtOtherCode() {
    service("before", 3000, 200, Map.of("Shop", "01"));
    service("after", 3000, 200, Map.of("Shop", "02", "Rare", "03"));
    service("again", 3000, 200, Map.of("Shop", "02"));
    assertThat(pooled()).containsExactly("after", "again");
    assertThat(pool.notes().get(0)).contains("another build of the code (Shop)");
  }

  @Test
  void probesTellRunsApartThatTookNoSurvey() {
    for (String run : List.of("unlike", "like", "newest")) {
      start(run, "", entries.size());
      baselines(run, run.equals("unlike") ? 3000 : 200, run.equals("unlike") ? 200 : 3000);
    }
    assertThat(pooled()).containsExactly("like", "newest");
  }

  @Test
  void aLikenessMustBeShown() {
    start("brief", "", 1);
    survey("brief", 30, 2, Map.of());
    service("newest", 3000, 200);
    assertThat(pooled()).containsExactly("newest");
    assertThat(pool.notes().get(0)).contains("too little was measured");
  }

  @Test
  void keepsABatchJobsSeriesOnAnotherInputApart() {
    batch("like", true, 3050, 200);
    batch("larger", true, 3600, 240);
    batch("new", true, 3000, 200);
    assertThat(pooled()).containsExactly("like0", "like1", "like2", "new0", "new1", "new2");
    assertThat(pool.notes().get(0)).startsWith("3 earlier runs are left out").contains("1920 ms against 1600 now");
  }

  @Test
  void findsTheSeriesOfAnOlderProfileByTheirSeeds() {
    batch("larger", false, 6000, 400);
    batch("new", false, 3000, 200);
    assertThat(pooled()).containsExactly("new0", "new1", "new2");
  }

  @Test
  void anOlderProfilesCommandWithNoBaselineAddsToTheOneBeforeIt() {
    batch("first", false, 3000, 200);
    for (String run : List.of("more0", "more1")) {
      start(run, "", 1);
      entries.add(new Experiment(run, DB, null, 0, List.of(new Window(0.5, 0, 1_600_000_000, 1_500_000_000, 0, 0,
          List.of(new Reading("serve", PointKind.RUN_TIME, 1, 1_600_000_000, 750_000_000, 0, List.of()))))));
    }
    assertThat(pooled()).containsExactly("first0", "first1", "first2", "more0", "more1");
  }

  @Test
  void theSurveyThatBeginsASeriesHidesNoLikeOne() {
    batch("larger", true, 6000, 400);
    batch("like", true, 3000, 200);
    start("survey", "next", 1);
    survey("survey", 3000, 200, Map.of());
    assertThat(pooled()).containsExactly("like0", "like1", "like2", "survey");
  }

  @Test
  void aSurveyTooShortToCompareHidesNoSeries() {
    batch("job", true, 3000, 200);
    start("survey", "next", 1);
    survey("survey", 30, 2, Map.of());
    assertThat(pooled()).containsExactly("job0", "job1", "job2");
  }

  @Test
  void aSurveyOfOtherWorkIsReportedAlone() {
    batch("job", true, 3000, 200);
    start("survey", "next", 1);
    survey("survey", 200, 3000, Map.of());
    assertThat(pooled()).containsExactly("survey");
  }

  @Test
  void poolsUnlikeRunsWhenAskedAndSaysSo() {
    pool = new Pool(true);
    service("a", 3000, 200);
    service("b", 200, 3000);
    assertThat(pooled()).containsExactly("a", "b");
    assertThat(pool.notes()).singleElement().asString().startsWith("1 earlier run is pooled as asked, though");
  }
}

package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Result;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.RunStart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One build runs on two inputs at the same rate. The long run's time goes to the database, and the later one's to the cache. */
class PoolingTest {
  @TempDir Path folder;
  private Path unlike;
  private Path newest;

  private Path write(String run, double db, double cache, int rounds) throws IOException {
    return new Shop("build", "done").step("db", 5, db).step("cache", 6, cache).write(folder.resolve(run), rounds);
  }

  @BeforeEach
  void writeRuns() throws IOException {
    unlike = write("unlike", 3000, 200, 20);
    newest = write("newest", 200, 3000, 10);
  }

  private static void assertRanksTheCache(Result result, String... runs) {
    assertThat(result.runs()).extracting(RunStart::run).containsExactlyInAnyOrder(runs);
    Opportunity best = result.points().get(0).opportunities().get(0);
    assertThat(best.target().method()).isEqualTo("cache");
    assertThat(best.curve()).filteredOn(gain -> gain.speedup() == 0.5).singleElement()
        .satisfies(gain -> assertThat(gain.gain()).isCloseTo(1500.0 / 3200, within(0.03)));
    assertThat(result.notes()).anyMatch(note -> note.startsWith("1 earlier run is left out"));
  }

  @Test
  void reportsTheNewestRunAndThoseLikeIt() throws IOException {
    assertRanksTheCache(Profile.read(List.of(write("like", 200, 3000, 5), unlike, newest)).result(), "like", "newest");
  }

  @Test
  void aFollowedFileChoosesAnewAsItGrows() throws IOException {
    Profile profile = Profile.following(unlike);
    ProfileReader.read(unlike, profile::add);
    assertThat(profile.result().runs()).extracting(RunStart::run).containsExactly("unlike");
    Files.write(unlike, Files.readAllBytes(newest), StandardOpenOption.APPEND);
    ProfileReader.read(newest, profile::add);
    assertRanksTheCache(profile.result(), "newest");
  }

  @Test
  void aCozFileHoldsOnlyThePooledRuns() throws IOException {
    StringBuilder both = new StringBuilder();
    new CozReport(List.of(unlike, newest), Selection.ALL).write(both);
    StringBuilder alone = new StringBuilder();
    new CozReport(List.of(newest), Selection.ALL).write(alone);
    assertThat(both.toString()).contains("experiment").isEqualTo(alone.toString());
  }

  @Test
  void poolsAllOrShowsEachOnRequest() {
    assertThat(Profile.read(List.of(unlike, newest), Selection.ALL.poolingUnlike(true)).get(0).result().runs()).hasSize(2);
    assertThat(Profile.read(List.of(unlike, newest), Selection.parse(List.of(), List.of("run"))))
        .extracting(profile -> profile.result().points().get(0).opportunities().get(0).target().method())
        .containsExactly("db", "cache");
  }
}

package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.profile.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  @TempDir
  Path folder;

  private DiffReport diff(Shop after) throws IOException {
    Shop before = new Shop("old", "Cart:90").step("total", 42, 600).step("total", 43, 300).step("tax", 60, 100)
        .background("com.acme.Log", 9, 900);
    return new DiffReport(Profile.read(List.of(before.write(folder.resolve("before"), 8))),
        Profile.read(List.of(after.write(folder.resolve("after"), 8))));
  }

  private String text(Shop after) throws IOException {
    StringBuilder out = new StringBuilder();
    diff(after).writeText(TextStyle.PLAIN, out);
    return out.toString().replaceAll(" +", " ");
  }

  private static Shop changed() {
    return new Shop("new", "Cart:95").background("com.acme.Log", 9, 900);
  }

  @Test
  void followsShiftedLinesAndTheBottleneck() throws IOException {
    // Line 43 now holds what line 42 did.
    assertThat(text(changed().step("total", 43, 150).step("total", 44, 300).step("tax", 65, 100))).containsSubsequence(
        "Cart:95: throughput", "Measured +82%", "gained what was predicted",
        "moved from Cart.java:42 to Cart.java:44 (was line 43)", "Cart.java:43 (was line 42) 75% faster #1", "#2",
        "Cart.java:65 (was line 60) no clear change", "latency", "Measured -45%", "gained what was predicted");
  }

  @Test
  void aLineThatIsGoneLostAllItsTime() throws IOException {
    assertThat(text(changed().step("total", 42, 300).step("tax", 59, 100)))
        .containsSubsequence("gained what was predicted", "Cart.java:42 100% faster", "not seen", "Cart.java:42 (was line 43)");
  }

  @Test
  void aLineThatWasSplitKeepsTheTimeOfItsParts() throws IOException {
    assertThat(text(changed().step("total", 41, 100).step("total", 42, 200).step("total", 43, 300).step("tax", 60, 100)))
        .containsSubsequence("gained what was predicted", "Cart.java:42 50% faster", "Cart.java:41 new");
  }

  @Test
  void aMethodThatIsCalledInsteadReplacesTheOldLine() throws IOException {
    assertThat(text(changed().step("quickTotal", 80, 150).step("total", 43, 300).step("tax", 60, 100)))
        .containsSubsequence("gained what was predicted", "Cart.java:42 75% faster", "Cart.java:80 new");
  }

  @Test
  void aBackgroundThreadThatIsAsBusyAsBeforeDidNotGetFaster() throws IOException {
    Shop after = new Shop("new", "Cart:90").background("com.acme.Log", 9, 495);
    assertThat(text(after.step("total", 42, 150).step("total", 43, 300).step("tax", 60, 100)))
        .contains("Cart.java:42 75% faster").doesNotContain("Log.java");
  }

  @Test
  void workThatOnlyMovedGainsLessThanPredicted() throws IOException {
    assertThat(text(changed().step("total", 42, 150).step("total", 43, 300).step("tax", 60, 500)))
        .containsSubsequence("gained less than was predicted", "to Cart.java:60", "Cart.java:60 400% slower");
  }

  @Test
  void noChangeHasNoPrediction() throws IOException {
    assertThat(text(changed().step("total", 52, 600).step("total", 53, 300).step("tax", 70, 100)))
        .contains("no prediction to check", "still Cart.java:52 (was line 42)");
  }

  @Test
  void hasFormatsForProgramsAndPullRequests() throws IOException {
    DiffReport diff = diff(changed().step("total", 45, 300).step("total", 46, 300).step("tax", 65, 100));
    StringBuilder out = new StringBuilder();
    diff.writeJson(out);
    diff.writeMarkdown(out);
    assertThat(out.toString().replaceAll("\\s", "").replace('"', '\'')).containsSubsequence("'outcome':'as_predicted'",
        "{'speedup':0.5,'before':{'target':'com.acme.Cart:42'", "'after':{'target':'com.acme.Cart:45'",
        "|Cart.java:45(wasline42)|50%faster|");
  }

  @ParameterizedTest
  @CsvSource({"com.acme.Cart$Till#pay, true", "Cart.Till#pay, true", "Till#pay, true", "ill#pay, false", "org.Till#pay, false",
      "Till#payAll, false"})
  void aPointThatWasChosenMatchesItsName(String named, boolean same) throws IOException {
    Profile chosen = Profile.read(List.of(
        new Shop("old", "com.acme.Cart$Till#pay" + Reading.GUESS).step("total", 42, 600).write(folder.resolve("chosen"), 8)));
    Profile given = Profile.read(List.of(new Shop("new", named).step("total", 42, 300).write(folder.resolve("given"), 8)));
    if (same) {
      StringBuilder out = new StringBuilder();
      new DiffReport(chosen, given).writeText(TextStyle.PLAIN, out);
      new DiffReport(given, chosen).writeText(TextStyle.PLAIN, out);
      assertThat(out).containsSubsequence("50% faster", "100% slower").doesNotContain("Only the");
    } else {
      assertThatThrownBy(() -> new DiffReport(chosen, given)).hasMessageContaining("no progress point in common");
    }
  }

  @Test
  void saysWhenThereIsNothingToCompare() {
    assertThatThrownBy(() -> diff(new Shop("new", "other").step("total", 1, 1)))
        .hasMessageContaining("no progress point in common");
  }
}

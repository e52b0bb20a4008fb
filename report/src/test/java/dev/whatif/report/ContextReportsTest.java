package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Regions, logical callers, coverage, processes and facts, in each format. */
class ContextReportsTest {
  @TempDir
  Path folder;

  private static Target region(String spec) {
    return Target.of(RegionSpec.parse("region:" + spec));
  }

  private static Survey.Caller submitted(String method, int line, long millis) {
    return new Survey.Caller(List.of(),
        List.of(Shop.inItsFile(new Target("com.acme.Shop", method, line))), millis * 1_000_000);
  }

  static Shop shop() {
    return new Shop("a", "done").step("total", 2, 600).step("tax", 4, 400).context(region("/checkout/pricing"), 600)
        .untried(region("/checkout"), 1000).untried(region("/checkout/pricing(cart=large)"), 450)
        .untried(new Target(Shop.CART, "log", 9), 200).callers(submitted("pay", 7, 225), submitted("audit", 8, 75));
  }

  private Profile read(Shop shop, int rounds) throws IOException {
    return Profile.read(List.of(shop.write(folder.resolve("p" + shop.hashCode()), rounds)));
  }

  private String text(Profile profile) throws IOException {
    StringBuilder out = new StringBuilder();
    TextReport.write(profile, Sources.under(List.of(folder)), TextStyle.PLAIN, out);
    return out.toString();
  }

  private static String json(List<Profile> groups) throws IOException {
    StringBuilder out = new StringBuilder();
    JsonReport.write(groups, out);
    return out.toString().replaceAll("[\\s\"]", "");
  }

  @Test
  void textShowsTheTreeTheSubmittersAndWhatWasNotReached() throws IOException {
    assertThat(text(read(shop(), 8)))
        .contains("region:/checkout/pricing 50% faster: throughput +4")
        .containsPattern("submitted from \\(sampled for 50% of its time\\)\n +75% +Shop#pay:7\n +25% +Shop#audit:8\n")
        .containsPattern("Regions, and the throughput of done\n  checkout +67% CPU\n    pricing +40% CPU +50% faster: \\+4.*\n"
            + "      \\(cart=large\\) +30% CPU\n")
        .endsWith("reached by no experiment\n  com.acme.Cart:9   13% CPU\n");
  }

  @Test
  void markdownAndJsonShowThemToo() throws IOException {
    Profile profile = read(shop(), 8);
    StringBuilder markdown = new StringBuilder();
    MarkdownReport.write(profile, Sources.under(List.of(folder)), markdown);
    assertThat(markdown).containsSubsequence("### Regions", "| checkout | 67% CPU |",
        "| &emsp;pricing | 40% CPU | 50% faster: +4", "| &emsp;&emsp;(cart=large) |", "no experiment",
        "| `Cart.java:9` | 13% CPU", "### Logical callers", "| 75% | Shop\\#pay:7 |");
    assertThat(json(List.of(profile))).contains(
        "target:region:/checkout/pricing,class:null,method:null,line:null,region:region:/checkout/pricing,inclusive:true",
        "submitters:[{share:0.75,path:[{target:com.acme.Shop:7,class:com.acme.Shop,method:pay,line:7}]}",
        "coverage:{tried:0.66667,untried:0.13333},unreached:[{target:com.acme.Cart:9,")
        .containsSubsequence("regions:[{name:checkout,", "regions:[{name:pricing,", "attributes:[{name:cart=large,");
  }

  @Test
  void surveysAloneAreAnOrdinaryProfile() throws IOException {
    Profile profile = read(shop(), 0);
    assertThat(text(profile)).containsSubsequence("samples only in 1 run", "Regions\n", "Ordinary profile\n",
        "com.acme.Cart:2   40% CPU", "Shop#pay:7", "com.acme.Cart:9").doesNotContain("too short", "reached by no", "settled");
  }

  @Test
  void namesHoldTheirCallersAndTheirProcess() throws IOException {
    Profile profile = read(new Shop("a", "done").step("total", 2, 1000)
        .context(new Target(Shop.CART, "total", 2, false, "@Shop#pay").in("server"), 700)
        .context(new Target(Shop.CART, "total", 0, true, ""), 900), 8);
    assertThat(text(profile)).contains("[server] Cart.java:2@Shop#pay 50% faster", "Cart#total+ 50% faster");
    assertThat(json(List.of(profile)))
        .contains("com.acme.Cart:2@Shop#pay,class:com.acme.Cart,method:total,line:2,within:@Shop#pay,process:server");
  }

  @Test
  void aDiffCountsAChangeOnceThoughARegionHoldsItToo() throws IOException {
    Shop before = new Shop("a", "done").step("total", 2, 600).step("tax", 4, 400).context(region("/pricing"), 600);
    Shop after = new Shop("b", "done").step("total", 2, 300).step("tax", 4, 400).context(region("/pricing"), 300);
    StringBuilder out = new StringBuilder();
    new DiffReport(read(before, 8), read(after, 8)).writeText(TextStyle.PLAIN, out);
    assertThat(out).contains("the change gained what was predicted", "region:/pricing");
  }

  @Test
  void runsAreChosenAndGroupedByTheirFacts() throws IOException {
    List<Path> files = List.of(
        new Shop("a", "done").step("total", 2, 1000).facts(Map.of("cache", "off")).write(folder.resolve("off"), 4),
        new Shop("a", "done").step("total", 2, 500).facts(Map.of("cache", "=on")).write(folder.resolve("on"), 4),
        new Shop("a", "done").step("total", 2, 250).cores(8).write(folder.resolve("unsaid"), 4));
    assertThat(text(Profile.read(files))).contains("in 1 run", "2 earlier runs are left out");
    assertThat(text(Profile.read(files, Selection.ALL.poolingUnlike(true)).get(0)))
        .contains("cache=off and =on and (none)", "report --group-by cache");

    List<Profile> groups = Profile.read(files, Selection.parse(List.of("cores=2"), List.of("cache")));
    assertThat(groups).hasSize(2);
    assertThat(text(groups.get(0))).contains("in 1 run with cache=off").doesNotContain("pooled");
    assertThat(groups.get(1).result().points().get(0).baselineNanos()).isCloseTo(5e5, within(2e4));
    assertThat(json(groups)).startsWith("{groups:[{facts:{cache:off},experiments:8,");
    StringBuilder csv = new StringBuilder();
    CsvReport.write(groups, csv);
    assertThat(csv).contains(",process,cache\n", ",,off\n").endsWith(",,'=on\n");

    Selection either = Selection.parse(List.of("cache=off", "cache=(none)"), List.of()).poolingUnlike(true);
    assertThat(Profile.read(files, either).get(0).result().runs()).extracting(RunStart::run).containsExactly("off", "unsaid");
    assertThatThrownBy(() -> Profile.read(files, Selection.parse(List.of("cache=warm"), List.of())))
        .hasMessage("--where leaves no run. The runs have cache=(none), cache==on, cache=off.");
    assertThatThrownBy(() -> Profile.read(files, Selection.parse(List.of(), List.of("cach"))))
        .hasMessageContaining("No run has the fact 'cach'. The runs have backend, build, cache,");
  }
}

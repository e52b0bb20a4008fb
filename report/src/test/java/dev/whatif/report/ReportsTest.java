package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Note;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  private static final Target TOTAL = new Target("com.acme.Cart$Item", "total", 2);
  private static final Target AUDIT = new Target("com.acme.Log", "audit", 0);
  private static final Gain HALF = new Gain(0.5, 0.2366, 0.2188, 0.2537);

  @TempDir
  Path folder;

  @BeforeEach
  void writeSource() throws IOException {
    Path sources = Files.createDirectories(folder.resolve("shop/src/main/java/com/acme"));
    Files.writeString(sources.resolve("Cart.java"), "class Cart {\r\n    sum += price(item);\r\n}");
    Files.writeString(folder.resolve("shop/Other.java"), "one\ntwo\n");
  }

  private static Opportunity opportunity(Target target, Verdict verdict, double cpuShare, Gain... curve) {
    return new Opportunity(
        Shop.inItsFile(target), null, verdict, 9, List.of(curve), List.of(curve), List.of(), new Hotspot(target, cpuShare, 0),
        Basis.VIRTUAL_SPEEDUP);
  }

  private static Result result(PointKind kind) {
    List<Opportunity> opportunities = List.of(
        opportunity(TOTAL, Verdict.GAIN, 0.12, HALF, new Gain(0.75, 0.3, 0.28, 0.32)),
        opportunity(new Target("com.acme.Tax", "rate", 7), Verdict.NOT_ENOUGH_DATA, 0.04, new Gain(0.75, 0.01, -0.02, 0.04)),
        opportunity(AUDIT, Verdict.NO_EFFECT, 0.61, new Gain(0.75, 0, -0.01, 0.01)),
        opportunity(new Target("com.acme.Stock", "take", 9), Verdict.CONTENTION, 0.1, new Gain(0.75, -0.1, -0.12, -0.08)));
    return new Result(
        List.of(new RunStart("a", 0, "com.acme.Shop", "b", "17", 2, "perf", Mode.LINE, 7, List.of("com.acme"))), 96, List.of(),
        0.012, List.of(new Point("done", kind, 1e6, opportunities, null)), List.of(new Hotspot(AUDIT, 0.61, 0.2)),
        List.of(new Verification(TOTAL, "done", kind, 1, 9, 0.3, 0.31, -0.01, 0.03, Verification.Outcome.AGREE)), 0.8);
  }

  private String text(Result result) throws IOException {
    StringBuilder out = new StringBuilder();
    TextReport.write(result, Sources.under(List.of(folder)), TextStyle.PLAIN, out);
    return out.toString();
  }

  private static String json(Result result) throws IOException {
    StringBuilder out = new StringBuilder();
    JsonReport.write(result, out);
    return out.toString().replaceAll("\\s", "").replace('"', '\'');
  }

  @Test
  void textSaysWhatToOptimiseAndKeepsTheVerdictsApart() throws IOException {
    assertThat(text(result(PointKind.THROUGHPUT))).containsSubsequence(
        "com.acme.Shop, 96 experiments in 1 run", "perf backend", "80% settled", "1.2% of the run", "1000 a second",
        "Cart.java:2 50% faster: throughput +31% (28 to 34)", "12% CPU", "sum += price(item);", "Contention", "Stock.java:9",
        "No effect", "Log#audit", "61% CPU", "Not enough data", "Tax.java:7", "Verification", "agree", "real loss 30.0%",
        "ordinary profile", "61% CPU, 20% waiting");
  }

  @Test
  void anIntervalWithNoUpperEndIsPrintedAsSuch() {
    assertThat(Words.change(new Gain(0.75, 0.5, 0.2, 1), PointKind.THROUGHPUT)).isEqualTo("+100% (25 or more)");
    assertThat(Words.change(new Gain(1, 0.999, 0.9, 1), PointKind.THROUGHPUT)).isEqualTo("more than +900%");
    assertThat(Words.change(new Gain(0.75, 0.5, 0.2, 1), PointKind.LATENCY)).isEqualTo("-50% (-100 to -20)");
  }

  @Test
  void aLatencyFallsByItsGain() throws IOException {
    assertThat(text(result(PointKind.LATENCY))).contains("latency 1.0 ms", "latency -24% (-25 to -22)", "p50 -24% (-25 to -22)");
  }

  @Test
  void jsonHoldsTheContractsFields() throws IOException {
    assertThat(json(result(PointKind.THROUGHPUT))).startsWith("{'experiments':96,").containsSubsequence(
        "'points':[{'name':'done','kind':'throughput'",
        "'opportunities':[{'target':'com.acme.Cart$Item:2','class':'com.acme.Cart$Item','method':'total','line':2",
        "'impact':0.1683", "'curve':[{'speedup':0.5,'gain':0.2366,'low':0.2188,'high':0.2537}",
        "'target':'com.acme.Log#audit','class':'com.acme.Log','method':'audit','line':null", "'verdict':'no_effect'",
        "'outcome':'agree'");
  }

  @Test
  void withNoAnswerBothFormatsSayWhy() throws IOException {
    Analysis analysis = new Analysis();
    assertThat(text(analysis.result())).contains("The run was too short");
    assertThat(json(analysis.result())).contains("'points':[]", "Therunwastooshort");
    analysis.add(new Note("a", "The point was never hit."));
    analysis.add(new Note("a", "The point was never hit."));
    assertThat(text(analysis.result())).containsOnlyOnce("never hit").doesNotContain("too short");
  }

  @Test
  void controlCharactersStayText() throws IOException {
    Analysis analysis = new Analysis();
    analysis.add(new Note("a", "bell" + (char) 7 + " and " + (char) 27 + "[2J"));
    assertThat(text(analysis.result())).contains("bell\\u0007 and \\u001b[2J");
    assertThat(json(analysis.result())).contains("bell\\u0007");
  }

  @Test
  void sourcesAreFoundOnlyByPackageAndFileName() {
    Sources sources = Sources.under(List.of(folder.resolve("missing"), folder));
    assertThat(sources.line(TOTAL, "Cart.java")).contains("sum += price(item);");
    assertThat(sources.line(new Target("com.acme.Cart", "total", 99), "Cart.java")).isEmpty();
    assertThat(sources.line(new Target("org.other.Cart", "total", 2), "Cart.java")).isEmpty();
    assertThat(sources.line(TOTAL, "../../../../../Other.java")).isEmpty();
  }
}

package dev.whatif.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.whatif.analysis.Result;
import dev.whatif.profile.Source;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  @TempDir
  Path folder;

  private Shop shop(String point) {
    return new Shop("a", point).step("total", 2, 600).step("tax", 4, 400).background("com.acme.log.Log", 9, 3000);
  }

  private Path profile(String point) throws IOException {
    return shop(point).write(folder.resolve("p"), 8);
  }

  private Sources sources() {
    return Sources.under(List.of(folder));
  }

  private String text(TextStyle style) throws IOException {
    StringBuilder out = new StringBuilder();
    TextReport.write(Profile.read(List.of(profile("名".repeat(50)))).result(), sources(), style, out);
    return out.toString();
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 50, 80})
  void textFitsTheTerminalAndLosesNoWord(int width) throws IOException {
    String text = text(new TextStyle(width, false));
    assertThat(text.replace("名", "xx").lines()).allMatch(line -> line.length() <= width);
    assertThat(text.replaceAll("\\s", "")).contains("名".repeat(50), "Cart.java:250%faster:throughput+43%", "▁▂▄▅▇█", "12%CPU");
  }

  @Test
  void onlyAColourTerminalGetsEscapes() throws IOException {
    String plain = text(TextStyle.PLAIN);
    Files.delete(folder.resolve("p"));
    String coloured = text(new TextStyle(200, true));
    assertThat(plain).doesNotContain("\u001b");
    assertThat(coloured).contains("\u001b[32m");
    assertThat(coloured.replaceAll("\u001b\\[\\d+m", "")).isEqualTo(plain);
  }

  @Test
  void markdownRanksAndNamesTheSurprises() throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("com/acme")).resolve("Cart.java"), "\n  sum = a[i] | b < c;");
    StringBuilder out = new StringBuilder();
    MarkdownReport.write(Profile.read(List.of(profile("</script><b>*|@me"))), sources(), out);
    assertThat(out.toString()).doesNotContain("<").containsSubsequence("### &lt;/script&gt;&lt;b&gt;\\*\\|&#64;me: throughput",
        "| 1 | `Cart.java:2` | 50% faster | **+43%", "cold but critical", "sum = a\\[i\\] \\| b &lt; c;", "| 2 | `Cart.java:4`",
        "`Log.java:9`", "No effect: hot but irrelevant | 60% CPU");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`',
      value = {"=1+1|'=1+1", "` @x`|' @x", "-2,\"a\"|\"'-2,\"\"a\"\"\"", "done|done"})
  void csvHoldsNoFormula(String point, String cell) throws IOException {
    StringBuilder out = new StringBuilder();
    CsvReport.write(List.of(Profile.read(List.of(profile(point)))), out);
    List<String> rows = out.toString().lines().toList();
    assertThat(rows).hasSize(1 + 2 * 3 * 3);
    assertThat(rows.get(2)).startsWith(cell + ",throughput,1,com.acme.Cart:2,com.acme.Cart,total,2,gain,");
    String[] cells = rows.get(2).substring(cell.length()).split(",", -1);
    assertThat(cells).hasSameSizeAs(rows.get(0).split(","));
    assertThat(Double.parseDouble(cells[14])).isCloseTo(0.3, within(0.02));
  }

  @Test
  void theCozFormatReadsBackAsTheSameCurves() throws IOException {
    StringBuilder out = new StringBuilder();
    new CozReport(List.of(shop("=1+1\tname=x\n").write(folder.resolve("p"), 40)), Selection.ALL).write(out);
    assertThat(out.toString().lines())
        .allMatch(line -> line.matches("(startup|experiment|\\w+-point|samples)(\t[\\w-]+=[^\t]+)+"));
    Result back = Profile.read(List.of(Files.writeString(folder.resolve("p.coz"), out))).result();
    assertThat(back.points()).hasSize(2).allSatisfy(point -> {
      assertThat(point.name()).isEqualTo("=1+1 name=x\\u000a");
      assertThat(point.baselineNanos()).isCloseTo(1e6, within(1e4));
      assertThat(point.opportunities().get(0).target()).hasToString("com.acme.Cart:2");
      assertThat(point.opportunities().get(0).at(0.5).gain()).isCloseTo(0.3, within(0.02));
    });
  }

  @Test
  void everyFormatShowsInlinedCodeWhereItIsWrittenAndInventsNoFile() throws IOException {
    Files.writeString(folder.resolve("Util.kt"), "package shop\n\n\n\n  stirWell()");
    Target inlined = new Target("shop.ShopKt", "step", 16).writtenAt(new Source("shop.UtilKt", "Util.kt", 5, "Shop.kt:6"));
    Target unknown = new Target("shop.ShopKt", "main", 12);
    List<Path> files = List.of(new Shop("a", "done").context(inlined, 600).context(unknown, 400)
        .callers(new Survey.Caller(unknown, 100_000_000)).write(folder.resolve("p"), 8));
    Profile profile = Profile.read(files);
    List<StringBuilder> out = Stream.generate(StringBuilder::new).limit(6).toList();
    TextReport.write(profile.result(), sources(), TextStyle.PLAIN, out.get(0));
    MarkdownReport.write(profile, sources(), out.get(1));
    CsvReport.write(List.of(profile), out.get(2));
    new CozReport(files, Selection.ALL).write(out.get(3));
    HtmlReport.write(profile, sources(), out.get(4));
    JsonReport.write(profile, out.get(5));
    assertThat(out).allSatisfy(text -> assertThat(text).contains("Util.kt:5", "Shop.kt:6", "ShopKt:12")
        .doesNotContain("Kt.java", "Kt:16", "kt:16"));
    assertThat(out.get(0)).contains("Util.kt:5, inlined at Shop.kt:6", "stirWell()");
  }

  @Test
  void runsOfOneBuildArePooledButNoneTwice() throws IOException {
    Path first = profile("done");
    Path second = shop("done").cores(8).write(folder.resolve("q"), 8);
    Profile pooled = Profile.read(List.of(first, second, Files.copy(first, folder.resolve("copy"))));
    assertThat(pooled.result().experiments()).isEqualTo(64);
    assertThat(pooled.details().experiments()).isEqualTo(64);
    assertThat(String.join(" ", pooled.warnings())).contains("more than one file", "numbers of cores");
    assertThatThrownBy(() -> Profile.read(List.of(first, first))).hasMessageContaining("given twice");
  }

  @Test
  void anotherBuildLeavesNoTraceInTheDetails() throws IOException {
    Path newer = new Shop("b", "done").step("total", 3, 100).write(folder.resolve("q"), 2);
    Profile profile = Profile.read(List.of(profile("done"), newer));
    assertThat(profile.details().targets()).containsExactly(new Target(Shop.CART, "total", 3));
    assertThat(profile.details().coverage().tried()).isCloseTo(0.8, within(1e-6));
  }

  @Test
  void theTimelineOfALongRunIsAnEvenSample() throws IOException {
    Timeline timeline = Profile.read(List.of(shop("done").write(folder.resolve("p"), 1500))).details().timeline();
    assertThat(timeline.stride()).isEqualTo(4);
    assertThat(timeline.marks()).extracting(mark -> mark.atNanos() / 400_000_000L)
        .containsExactlyElementsOf(IntStream.range(0, 1500).mapToObj(i -> 2L + 4 * i).toList());
  }

  @Test
  void sourcesComeFromJarsAndFromAnotherMachinesPaths() throws IOException {
    Path jar = Files.createDirectory(folder.resolve("lib")).resolve("shop-sources.jar");
    Files.writeString(folder.resolve("lib/broken-sources.jar"), "not a jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("com/acme/Cart.java"));
      zip.write("one\n two\nthree".getBytes(UTF_8));
    }
    Target line = new Target(Shop.CART, "total", 2);
    assertThat(sources().around(Place.of(line), 5)).contains(new Sources.Excerpt(1, List.of("one", " two", "three")));
    assertThat(Sources.under(List.of(jar)).line(line, null)).contains("two");
    Files.writeString(folder.resolve("lib/hash.c"), "int h;");
    Files.writeString(folder.resolve("outside.c"), "int secret;");
    Sources lib = Sources.under(List.of(folder.resolve("lib")));
    assertThat(lib.line(Place.inFile("/build/src/hash.c", "", 1), null)).contains("int h;");
    assertThat(lib.line(Place.inFile("../outside.c", "", 1), null)).isEmpty();
    assertThat(lib.line(Place.inFile(folder.resolve("outside.c").toString(), "", 1), null)).isEmpty();
  }
}

package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.PointKind;
import dev.whatif.report.internal.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
  private static final Path REAL = Path.of("../../shared/profiles");
  private static final String TRIAL = "experiment\tselected=a.c:1\tspeedup=0.00\tduration=1000\n";

  @TempDir
  Path folder;

  private static Result real(String name) {
    assumeTrue(Files.isDirectory(REAL), "The other tools' sample profiles are not here.");
    return Profile.read(List.of(REAL.resolve(name))).result();
  }

  private Result read(String text) throws IOException {
    return Profile.read(List.of(Files.writeString(folder.resolve("p"), text))).result();
  }

  private static Opportunity best(Result result) {
    return result.points().get(0).opportunities().get(0);
  }

  private static String json(Result result) throws IOException {
    StringBuilder out = new StringBuilder();
    JsonReport.write(result, out);
    return out.toString().replaceAll("\\s", "").replace('"', '\'');
  }

  /** Line 7 is 40% of the work and line 9 none, tried as Coz does: a third at 0%, the rest in steps of 5%. */
  private static String simulated(String format, long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 240; i++) {
      double speedup = random.nextInt(3) == 0 ? 0 : (1 + random.nextInt(20)) / 20.0;
      double cost = 1e8 * (1 - (i % 2 == 0 ? 0.4 * speedup : 0)) * (1 + 0.05 * random.nextGaussian());
      text.append(String.format(Locale.ROOT, format, i % 2 == 0 ? 7 : 9, speedup, (long) cost));
    }
    return text.toString();
  }

  private static String cozText(long seed) {
    return simulated("experiment\tselected=src/a b.c:%d\tspeedup=%.2f\tduration=%d\nthroughput-point\tname=p\tdelta=100\n", seed);
  }

  @ParameterizedTest
  @CsvSource({
    "ferret.coz, ferret-parallel.c:357, GAIN, 330, 5 of 335", "jcoz.coz, test.Test:32, GAIN, 127,",
    "memcached.coz, thread.c:528, CONTENTION, 1092, 17 of 1109", "rocprofiler.json, causal.cpp:165, NO_EFFECT, 48, 48 runs"})
  void realProfilesRankTheirKnownLineFirst(String file, String line, Verdict verdict, long experiments, String note) {
    Result result = real(file);
    assertThat(Place.of(best(result)).spec()).endsWith(line);
    assertThat(best(result).verdict()).isEqualTo(verdict);
    assertThat(result.experiments()).isEqualTo(experiments);
    assertThat(String.join(" ", result.notes())).contains(note == null ? "" : note);
  }

  @Test
  void whatARealProfileDoesNotKnowIsNull() throws IOException {
    assertThat(json(real("ferret.coz"))).contains("ferret-parallel.c:357','class':null,'method':null,'line':357");
    assertThat(json(real("jcoz.coz"))).contains("'target':'test.Test:32','class':'test.Test','method':null,'line':32");
    assertThat(json(real("rocprofiler.json"))).contains("causal.cpp:165','class':null,'method':'cpu_fast_func','line':165");
  }

  @Test
  void realRunsThatWereAppendedOrCutOffAreAllRead() {
    Result dedup = real("dedup.coz");
    assertThat(dedup.runs()).hasSize(12);
    assertThat(dedup.experiments()).isEqualTo(1717);
    Result sqlite = real("sqlite.coz");
    assertThat(String.join(" ", sqlite.notes())).contains("7 of 1233", "Not ranked");
    assertThat(best(sqlite).impact()).as("a lucky line with few samples").isLessThan(0.05);
  }

  @Test
  void intervalsHoldTheTruth() throws IOException {
    List<Boolean> held = new ArrayList<>();
    for (int seed = 0; seed < 40; seed++) {
      Opportunity line = best(read(cozText(seed)));
      assertThat(line.target().line()).isEqualTo(7);
      assertThat(line.last().margin()).isLessThan(0.08);
      line.curve().forEach(entry -> held.add(entry.low() <= 0.4 * entry.speedup() && 0.4 * entry.speedup() <= entry.high()));
    }
    assertThat(Collections.frequency(held, true)).isGreaterThanOrEqualTo(held.size() * 9 / 10);
  }

  @Test
  void everySpellingReadsTheSame() throws IOException {
    List<Point> clean = read(cozText(1)).points();
    assertThat(read("\ufeff\r\n" + cozText(1).replace("\n", "\r\n\r\n")).points()).isEqualTo(clean);
    assertThat(read(cozText(1).replace('\n', '\r')).points()).isEqualTo(clean);
    assertThat(read(cozText(1).strip().replace("throughput-point", "progress-point\ttype=source")).points()).isEqualTo(clean);
    assertThat(read(cozText(1) + "experiment\tselected=src/a b.c:7\tspee").points()).isEqualTo(clean);
    assertThat(read(simulated("""
        {"type":"experiment","selected":"src/a b.c:%d","speedup":%.2f,"duration":%d,"selected_samples":0}
        {"name": "p", "delta": 100, "type": "throughput_point"}
        """, 1) + "{\"type\":\"exp").points()).isEqualTo(clean);
  }

  @Test
  void aLatencyComesFromLittlesLaw() throws IOException {
    Result result = read(simulated("""
        experiment\tselected=a.rs:%d\tspeedup=%.2f\tduration=%d
        latency-point\tname=p\tarrivals=100\tdepartures=100\tdifference=3
        """, 2));
    assertThat(result.points().get(0).kind()).isEqualTo(PointKind.LATENCY);
    assertThat(result.points().get(0).baselineNanos()).isCloseTo(3e6, within(1e5));
    assertThat(best(result).at(0.5).gain()).isCloseTo(0.2, within(0.04));
  }

  @Test
  void aNewerRocprofilerMayTryWholeFunctions() throws IOException {
    String experiments = simulated("""
        ,{"selection": {"symbol_address": 1, "info": {"file": "a.cpp", "line": 3, "dfunc": "ns::f%d(int (*)(int)) const"}},
          "virtual_speedup": %.2fe2, "duration": %d, "progress_points": [{"name": "p", "delta": 9, "arrival": 0}]}""", 3);
    String file = "{\"rocprofsys\": {\"causal\": {\"records\": [{\"experiments\": [" + experiments.substring(1) + "]}]}}}";
    assertThat(json(read(file)))
        .contains("'opportunities':[{'target':'a.cpp#ns::f7','class':null,'method':'ns::f7','line':null");
  }

  @Test
  void impossibleExperimentsAreCountedAndSamplesAreRunningTotals() throws IOException {
    String point = "throughput-point\tname=p\tdelta=1\n";
    Result result = read("startup\ttime=1\n" + TRIAL + point + TRIAL.replace("1000", "18446744073705875774") + point
        + TRIAL.replace("1000", "-5") + point + TRIAL.replace("0.00", "1.5") + point + TRIAL + point.replace("=1", "=-1")
        + "samples\tlocation=a.c:1\tcount=20\nsamples\tlocation=a.c:1\tcount=30\n"
        + "startup\ttime=2\nsamples\tlocation=a.c:2\tcount=10\n");
    assertThat(result.experiments()).isEqualTo(1);
    assertThat(result.notes().get(0)).startsWith("4 of 5 experiments are impossible");
    assertThat(result.hotspots()).extracting(Hotspot::cpuShare).containsExactly(0.75, 0.25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"93000000000000", "140737488355327", "1000000", "18446744073709551615", "-3"})
  void garbageForTheOpenSpansIsLeftOutAndCounted(String open) throws IOException {
    String spans = "latency-point\tname=loop\tarrivals=40\tdepartures=40\tdifference=" + open + "\n";
    Result alone = read((TRIAL + spans).repeat(24));
    assertThat(alone.points()).isEmpty();
    assertThat(alone.experiments()).isZero();
    assertThat(alone.notes()).singleElement().asString().contains("24 of 24 experiments are impossible and left out");
    assertThat(read(cozText(1).replace("throughput-point", spans + "throughput-point")).points())
        .isEqualTo(read(cozText(1)).points());
  }

  @Test
  void aPointThatWasNeverReachedIsNamed() throws IOException {
    assertThat(read(cozText(1).replace("delta=100", "delta=0")).notes()).anyMatch(note -> note.matches(".*never reached.*'p'.*"));
    assertThat(read(cozText(1).replaceFirst("delta=100", "delta=0")).notes()).noneMatch(note -> note.contains("reached"));
    assertThat(read(TRIAL.repeat(3)).notes()).singleElement().asString().startsWith("No progress point was reached");
  }

  @ParameterizedTest
  @ValueSource(strings = {"src/fract.rs", "test.Fract"})
  void codeWithoutALineHasItsOwnShare(String file) throws IOException {
    Result result = read("samples\tlocation=%1$s:0\tcount=10\nsamples\tlocation=%1$s:7\tcount=30\n".formatted(file));
    assertThat(result.hotspots()).extracting(each -> Place.of(each.target()).spec(), Hotspot::cpuShare)
        .containsExactly(tuple(file + ":7", 0.75), tuple(file + ":0", 0.25));
  }

  @Test
  void aRunMayFollowALineThatWasCutOff() throws IOException {
    for (String startup : List.of("startup\ttime=1\n", "{\"type\":\"startup\",\"time\":1}\n")) {
      Result result = read(startup + cozText(1) + "experiment\tselected=src/a b.c:7\tspee" + startup + cozText(2));
      assertThat(result.runs()).hasSize(2);
      assertThat(result.experiments()).isEqualTo(480);
    }
  }

  @Test
  void damageAndLimitsAreRefusedByName() {
    Map.of(TRIAL + TRIAL.replace("1000", "soon"), "line 2: expected a number for 'duration'",
        TRIAL + "\r\n\u001b[2J\n", "line 3: unknown record '\\u001b[2J'",
        "startup\ttime=1\nprogress-point\tname=p\tdelta=1\n", "follows no experiment",
        TRIAL + "x".repeat(2 << 20), "line 2: a line can be at most",
        TRIAL + "{\"a\":" + "[".repeat(1000) + "\n", "line 2: not valid JSON",
        "{\"omnitrace\": {\"causal\":\n{\"records\": [{\"experiments\": [{", "line 2: not valid JSON",
        IntStream.range(0, 65).mapToObj(i -> TRIAL + "progress-point\tname=" + i + "\tdelta=1\n").collect(Collectors.joining()),
        "at most 64 point names")
        .forEach((text, cause) ->
            assertThatThrownBy(() -> read(text)).isInstanceOf(BadInputException.class).hasMessageContaining(cause));
  }

  @Test
  void onlyFilesOfOneFamilyArePooled() throws IOException {
    Path one = Files.writeString(folder.resolve("one"), cozText(1));
    Path two = Files.writeString(folder.resolve("two"), cozText(2));
    assertThat(Profile.read(List.of(one, two)).result().experiments()).isEqualTo(480);
    Path own = new Shop("a", "p").step("total", 1, 1).write(folder.resolve("own"), 1);
    assertThatThrownBy(() -> Profile.read(List.of(own, one))).hasMessageContaining("cannot be pooled");
  }
}

package dev.whatif.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileFileTest {
  private static final Target TARGET = new Target("com.acme.Café$1", "<init>", 42);
  private static final Note NOTE = new Note("later", "line\nfeed \u001b \"quote\"");
  static final List<Entry> ENTRIES = List.of(
      new RunStart("r", 1, "Main", "build", "17", 2, "timer", Mode.METHOD, -3, List.of("com.acme")),
      new Survey("r", 4, 5, List.of(new Survey.Share(TARGET, 6, 7, List.of(), List.of(new Survey.Caller(TARGET, 8))))),
      new Experiment("r", TARGET, "Café.java", 8, List.of(
          new Window(0, 0, 0, 0, 0, 0, List.of()),
          new Window(0.25, 1.5, 9, 10, 11, 12, List.of(
              new Reading("done", PointKind.THROUGHPUT, 13, 14, 15, 0, List.of()),
              new Reading("call", PointKind.LATENCY, 16, 17, 18, 19, List.of(20L, 0L)),
              new Reading("job", PointKind.RUN_TIME, 1, Long.MAX_VALUE, 0, 0, List.of()))))),
      new Experiment("r", null, null, 0, List.of(
          new Window(0, 0, 1, 0, 0, 0, List.of(), new Window.Seen(23, 24, 25, 26, 27, 28), Window.Kind.PLAIN),
          new Window(0.25, 0, 1, 0, 0, 0, List.of(), Window.Seen.NOTHING, Window.Kind.HOLD))),
      NOTE,
      new RunEnd("r", 21, 22));

  private Path file;

  @BeforeEach
  void name(@TempDir Path folder) {
    file = folder.resolve("profile");
  }

  static void write(Path file, List<? extends Entry> entries) throws IOException {
    try (ProfileWriter writer = ProfileWriter.open(file)) {
      for (Entry entry : entries) {
        writer.append(entry);
      }
    }
  }

  static List<Entry> read(Path file) throws IOException {
    List<Entry> entries = new ArrayList<>();
    ProfileReader.read(file, entries::add);
    return entries;
  }

  @Test
  void entriesComeBackAsWritten() throws IOException {
    write(file, ENTRIES.subList(0, 2));
    write(file, ENTRIES.subList(2, 6));
    assertThat(read(file)).isEqualTo(ENTRIES);
    assertThat(Files.readAllLines(file)).hasSize(7);
  }

  @Test
  void aTargetKeepsWhereItIsWrittenOrTakesItsExperimentsFile() throws IOException {
    Source inlined = new Source("com.acme.UtilKt", "Util.kt", 5, "Shop.kt:6");
    write(file, List.of(new Experiment("r", TARGET.writtenAt(inlined), "Shop.kt", 0, List.of()), ENTRIES.get(2)));
    assertThat(read(file)).extracting(entry -> ((Experiment) entry).target().source())
        .containsExactly(inlined, new Source(TARGET.className(), "Café.java", 42));
  }

  @Test
  void editorsAndConcatenationChangeNothing() throws IOException {
    write(file, ENTRIES);
    String edited = "\uFEFF\r\n" + Files.readString(file).replace("\n", "\r\n \r\n").replace("\"at\"", "\"new\":[{}],\"at\"");
    Files.writeString(file, edited + edited.strip());
    assertThat(read(file)).isEqualTo(IntStream.range(0, 12).mapToObj(i -> ENTRIES.get(i % 6)).toList());
  }

  @Test
  void aFileCutAtAnyByteKeepsItsFinishedEntriesAndTakesMore() throws IOException {
    write(file, ENTRIES);
    byte[] whole = Files.readAllBytes(file);
    int lineEnds = 0;
    for (int length = ProfileFormat.HEADER.indexOf(','); length < whole.length; length++) {
      lineEnds += whole[length] == '\n' ? 1 : 0;
      List<Entry> expected = new ArrayList<>(ENTRIES.subList(0, Math.max(0, lineEnds - 1)));
      Files.write(file, Arrays.copyOf(whole, length));
      assertThat(read(file)).as("cut at %d", length).isEqualTo(expected);
      write(file, List.of(NOTE));
      expected.add(NOTE);
      assertThat(read(file)).as("cut at %d, then added to", length).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF"})
  void aFileCutAtAnyByteCanBeJoinedToAnother(String mark) throws IOException {
    write(file, ENTRIES);
    byte[] whole = Files.readAllBytes(file);
    String second = mark + Files.readString(file);
    int lineEnds = 0;
    for (int length = ProfileFormat.HEADER.indexOf(','); length < whole.length; length++) {
      lineEnds += whole[length] == '\n' ? 1 : 0;
      List<Entry> expected = new ArrayList<>(ENTRIES.subList(0, Math.max(0, lineEnds - 1)));
      expected.addAll(ENTRIES);
      Files.writeString(Files.write(file, Arrays.copyOf(whole, length)), second, StandardOpenOption.APPEND);
      assertThat(read(file)).as("cut at %d", length).isEqualTo(expected);
    }
  }

  /** Windows would refuse the writer's second handle, and every reader, the bytes that are locked. */
  @Test
  void theWritersLockCoversNoData() throws IOException {
    try (FileChannel other = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      other.lock(0, 1L << 50, false);
      write(file, ENTRIES);
    }
    assertThat(read(file)).isEqualTo(ENTRIES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes\n", "notes", "{", "{\"type\":\"note\",\"run\":\"r\",\"text\":\"\"}\n", "\0\0\0\0"})
  void anotherKindOfFileIsNeverTouched(String text) throws IOException {
    Files.writeString(file, text);
    assertThatThrownBy(() -> ProfileWriter.open(file)).hasMessageContaining("not a whatif profile");
    assertThatThrownBy(() -> read(file)).hasMessageContaining("not a whatif profile");
    assertThat(Files.readString(file)).isEqualTo(text);
  }

  @Test
  void aNewerVersionIsRefusedByName() throws IOException {
    Files.writeString(file, ProfileFormat.HEADER.replace("1", "7"));
    assertThatThrownBy(() -> read(file)).hasMessageContaining("format version 7");
    assertThatThrownBy(() -> ProfileWriter.open(file)).hasMessageContaining("format version 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"junk", "[]", "{}", "{\"type\":\"end\"", "{\"type\":\"end\"}", "{\"type\":\"x\"}",
      "{\"type\":\"end\",\"run\":\"r\",\"ns\":\"1\"}", "{\"type\":\"end\",\"run\":\"r\",\"ns\":99999999999999999999}",
      "{\"type\":\"end\",\"run\":\"r\"}{}", "{\"type\":\"experiment\",\"run\":\"r\",\"windows\":[{\"speedup\":2}]}"})
  void damageIsReportedWithItsLine(String line) throws IOException {
    Files.writeString(file, ProfileFormat.HEADER + "\r\n" + line + "\n");
    assertThatThrownBy(() -> read(file)).isInstanceOf(BadInputException.class).hasMessageContaining("line 3: ");
  }

  @Test
  void limitsAreStated() throws IOException {
    Files.writeString(file, ProfileFormat.HEADER + "x".repeat(Limits.MAX_LINE_BYTES + 1));
    assertThatThrownBy(() -> read(file)).hasMessageContaining("line 2: a line can be at most 1048576 bytes");
    Files.writeString(file, ProfileFormat.HEADER + "{\"type\":\"end\",\"x\":" + "[".repeat(100_000) + "\n");
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("line 2: ", "nesting", "16");
    Files.delete(file);
    write(file, IntStream.rangeClosed(0, Limits.MAX_POINTS).mapToObj(i -> visiting("r", "point" + i)).toList());
    assertThatThrownBy(() -> read(file)).hasMessageContaining("line 66: a run can have at most 64 point names");
  }

  @Test
  void runsWithEverMorePointNamesLeaveTheFileReadable() throws IOException {
    List<Experiment> fitting = IntStream.range(0, Limits.MAX_POINTS_IN_PROFILE)
        .mapToObj(i -> visiting("run" + i / Limits.MAX_POINTS, "point" + i)).toList();
    write(file, fitting);
    write(file, List.of(visiting("last", "new"), visiting("last", "point0")));
    List<Entry> entries = read(file);
    assertThat(entries).hasSize(fitting.size() + 2).containsAll(fitting).endsWith(visiting("last", "point0"));
    assertThat(entries.get(fitting.size())).isInstanceOfSatisfying(
        Note.class, note -> assertThat(note.text()).contains("left out", "1024 names"));
  }

  private static Experiment visiting(String run, String point) {
    List<Reading> readings = List.of(new Reading(point, PointKind.THROUGHPUT, 1, 1, 0, 0, List.of()));
    return new Experiment(run, null, null, 0, List.of(new Window(0, 0, 1, 0, 0, 0, readings)));
  }

  @Test
  void aHugeSurveyIsSplitIntoPartsThatAddUp() throws IOException {
    List<Survey.Share> shares =
        IntStream.range(1, 50_000).mapToObj(i -> new Survey.Share(new Target("com.acme.Cart", "total", i), i, 0)).toList();
    write(file, List.of(new Survey("r", 5, 7, shares)));
    List<Survey> parts = read(file).stream().map(Survey.class::cast).toList();
    assertThat(parts.size()).isGreaterThan(1);
    assertThat(parts.stream().flatMap(part -> part.shares().stream()).toList()).isEqualTo(shares);
    assertThat(parts.stream().mapToLong(Survey::nanos).sum()).isEqualTo(5);
    assertThat(parts.stream().mapToLong(Survey::cpuNanos).sum()).isEqualTo(7);
  }

  @Test
  void anInterruptNeitherClosesTheFileNorIsLost() throws IOException {
    Thread.currentThread().interrupt();
    write(file, ENTRIES);
    write(file, List.of(NOTE));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(read(file)).hasSize(7);
  }

  @Test
  void aFollowerSeesEachFinishedLineOnce() throws IOException {
    write(file, ENTRIES);
    Files.writeString(file, "{\"type\":\"no", StandardOpenOption.APPEND);
    List<Entry> seen = new ArrayList<>();
    ProfileReader follower = new ProfileReader(file);
    follower.readNew(seen::add);
    assertThat(seen).isEqualTo(ENTRIES);
    seen.clear();
    write(file, List.of(NOTE));
    follower.readNew(seen::add);
    assertThat(seen).containsExactly(NOTE);
  }

  @Test
  void processesThatShareAFileAndAreKilledLoseNothing() throws Exception {
    Random random = new Random(1);
    List<Process> writers = new ArrayList<>();
    try {
      for (String run : List.of("a", "b", "c")) {
        writers.add(new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
            System.getProperty("java.class.path"), EndlessWriter.class.getName(), file.toString(), run).start());
      }
      for (Process writer : writers) {
        assertThat(writer.getInputStream().read()).isEqualTo('!');
      }
      for (Process writer : writers) {
        Thread.sleep(random.nextInt(50));
        writer.destroyForcibly().waitFor();
      }
    } finally {
      writers.forEach(Process::destroyForcibly);
    }
    List<Entry> entries = read(file);
    for (String run : List.of("a", "b", "c")) {
      List<Integer> numbers =
          entries.stream().filter(entry -> entry.run().equals(run)).map(end -> (int) ((RunEnd) end).nanos()).toList();
      assertThat(numbers).hasSizeGreaterThan(100).isEqualTo(IntStream.range(0, numbers.size()).boxed().toList());
    }
  }

  static final class EndlessWriter {
    public static void main(String[] args) throws Exception {
      try (ProfileWriter writer = ProfileWriter.open(Path.of(args[0]))) {
        for (int i = 0; i < 1_000_000; i++) {
          writer.append(new RunEnd(args[1], i, 0));
          if (i == 100) {
            System.out.println('!');
          }
          Thread.sleep(i % 20 == 0 ? 1 : 0);
        }
      }
    }
  }
}

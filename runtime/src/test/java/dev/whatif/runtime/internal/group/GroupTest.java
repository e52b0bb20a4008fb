package dev.whatif.runtime.internal.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.points.Point;
import dev.whatif.runtime.internal.points.Points;
import dev.whatif.runtime.internal.program.LoadedCode;
import dev.whatif.runtime.internal.threads.JvmMachine;
import dev.whatif.speedup.GroupClock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupTest {
  private static final long FAR_AHEAD = 3600 * Ticker.SECOND;

  private final Board board = newBoard();

  GroupTest() throws IOException {}

  private static Board newBoard() throws IOException {
    return new Board(new UnsafeBuffer(ByteBuffer.allocateDirect(Board.LENGTH)));
  }

  /** A member that stays awake with no heartbeat. */
  private Seat seat(int number, String label) {
    Seat seat = board.seats.get(number);
    seat.occupy(label);
    seat.beat.set(System.nanoTime() + FAR_AHEAD);
    seat.listening.set(1);
    seat.ticket.set(Seat.NOT_WAITING);
    return seat;
  }

  private GroupTurns turns(Seat seat) {
    GroupClock clock = new GroupClock(board.clock, seat.number, new JvmMachine());
    return new GroupTurns(board, seat, clock, new Ticker(Long.MAX_VALUE), () -> {}, () -> {});
  }

  @Test
  void anExperimentIsSpoiledByAMemberThatComesHangsOrTakesTheLead() throws Exception {
    GroupTurns turns = turns(seat(0, "back"));
    Seat other = seat(1, "front");
    assertThat(turns.await(1, () -> 1)).isTrue();
    assertThat(turns.wasSound()).isTrue();
    board.changes.increment();
    assertThat(turns.wasSound()).isFalse();

    assertThat(turns.await(1, () -> 1)).isTrue();
    new GroupClock(board.clock, 1, new JvmMachine()).depose(0);
    assertThat(turns.wasSound()).isFalse();

    assertThat(turns.await(1, () -> 1)).isTrue();
    other.beat.set(System.nanoTime() - 1);
    assertThat(turns.wasSound()).as("it hung just before the end").isFalse();
  }

  @Test
  void aMemberThatWarmsUpHoldsTheOthersUnlessItHangs() throws Exception {
    GroupTurns turns = turns(seat(0, "back"));
    Seat other = seat(1, "front");
    other.ticket.set(Seat.HOLDING_OTHERS);
    assertThat(turns.await(1, () -> 1)).isFalse();
    other.beat.set(System.nanoTime() - Seat.LEASE_NANOS);
    assertThat(turns.await(1, () -> 1)).isTrue();
  }

  @Test
  void theGroupIsSettledWhenEveryMemberWithTargetsIs() throws Exception {
    GroupTurns back = turns(seat(0, "back"));
    GroupTurns front = turns(seat(1, "front"));
    GroupTurns load = turns(seat(2, "load"));
    assertThat(front.allSettled(false)).isFalse();
    assertThat(back.allSettled(true)).isFalse();
    assertThat(load.await(0, () -> 0)).isFalse();
    assertThat(load.allSettled(false)).isFalse();
    assertThat(front.allSettled(true)).isTrue();
    assertThat(load.allSettled(false)).isTrue();
  }

  @Test
  void pointsOfOneNameAddTheirRatesUp() {
    List<Point> parts = List.of(new Points().latency("call"), new Points().latency("call"));
    for (int i = 0; i < 2; i++) {
      Seat seat = seat(i, "client" + i);
      parts.get(i).countSpan(1);
      seat.row(0).attach(parts.get(i));
      seat.points.set(1);
    }
    GroupPoints points = new GroupPoints(board, new Points(), () -> true);
    assertThat(points.all()).hasSize(1);
    Point sum = points.all().get(0);
    points.beginTurn();
    sum.requestEdge(true);
    parts.get(0).offerEdge(0, 0);
    assertThat(sum.edge()).isNull();
    parts.get(1).offerEdge(500, 500);
    Point.Edge first = sum.edge();
    for (int i = 0; i < 10; i++) {
      parts.get(0).countSpan(100);
      parts.get(1).countSpan(400);
    }
    sum.requestEdge(false);
    parts.get(0).offerEdge(2000, 1000);
    parts.get(1).offerEdge(8500, 4500);
    Reading reading = sum.between(first, sum.edge());
    // One span in 100 ns and one in 400 ns make 20 in 1,600 ns, and four in five of those are short.
    assertThat(reading).isEqualTo(new Reading("call", PointKind.LATENCY, 20, 3200, 1600, 3200, reading.latencies()));
    assertThat(reading.latencies()).hasSize(20).containsOnly(100L, 400L);

    board.seats.get(1).occupy("another");
    assertThat(sum.visits()).as("never falls").isEqualTo(2);
  }

  @Test
  void aLabelMeansTheSameCodeInAllRunsOfOneBuild() throws IOException {
    Roll roll = new Roll(board);
    assertThat(roll.enter("back", "b1", List.of())).isEqualTo("back");
    assertThat(roll.enter("front", "f1", List.of(seat(0, "back")))).isEqualTo("front");
    Roll again = new Roll(newBoard());
    again.enter("front", "f1", List.of());
    again.enter("back", "b1", List.of());
    Roll changed = new Roll(newBoard());
    changed.enter("front", "f1", List.of());
    changed.enter("back", "b2", List.of());
    String build = roll.build();
    assertThat(build).isEqualTo(again.build()).isNotEqualTo(changed.build());
    assertThat(again.enter("back", "b1", List.of(seat(0, "back")))).isEqualTo("back-2");

    roll.close();
    assertThat(roll.enter("back", "b1", List.of())).as("started again").isEqualTo("back");
    assertThat(roll.enter("back", "b2", List.of())).matches("back@[0-9a-f]{6}");
    assertThat(roll.enter("late", "l1", List.of())).startsWith("late@").isNotEqualTo(roll.enter("late", "l2", List.of()));
    assertThat(roll.build()).isEqualTo(build);
  }

  @Test
  void theGroupsProfileGetsTheDigestsOfAMemberWithAnotherOutput(@TempDir Path folder) throws IOException {
    LoadedCode code = new LoadedCode(name -> true);
    code.transform(new ClassLoader() {}, "app/App", null, null, "LineNumberTable".getBytes(StandardCharsets.US_ASCII));
    RunStart facts = new RunStart("r", 1, "App", "b", "17", 2, "perf", Mode.LINE, 7, List.of());
    Path whole = Files.createFile(folder.resolve("whole"));
    new GroupJournal(board, "shop", "front", facts, code, whole, entry -> {}).close();
    Path part = Files.createFile(folder.resolve("part"));
    try (GroupJournal back = new GroupJournal(board, "shop", "back", facts, code, part, entry -> {})) {
      back.accept(new Survey("r", 1, 1, List.of(new Survey.Share(new Target("app.App", "db", 3), 1, 0))));
    }
    List<Entry> entries = new ArrayList<>();
    ProfileReader.read(whole, entries::add);
    assertThat(((Survey) entries.get(entries.size() - 1)).loaded()).containsOnlyKeys("app.App");
  }

  @Test
  void aMemberIsNamedAfterItsProgram() {
    assertThat(Roll.nameOf("com.acme.Shop$Main", null)).isEqualTo("Shop-Main");
    assertThat(Roll.nameOf("shop 1.2.jar", null)).isEqualTo("shop-1.2");
    assertThat(Roll.nameOf("shop.jar", " front ")).isEqualTo("front");
    assertThatThrownBy(() -> Roll.nameOf("shop.jar", "a/b")).isInstanceOf(BadInputException.class).hasMessageContaining("a/b");
  }

  @Test
  void aGroupsNameCannotBeAPathAndABatchJobHasNoGroup() {
    assertThat(Options.parseAgentArgument("group=shop-1.a_b").group()).isEqualTo("shop-1.a_b");
    for (String bad : List.of("group=../shop", "group=@", "group=" + "x".repeat(65), "group=shop,runs=3")) {
      assertThatThrownBy(() -> Options.parseAgentArgument(bad)).as(bad).hasMessageStartingWith("--group");
    }
  }

  @Test
  void aJvmWithAnotherClockIsRefused() throws IOException {
    Seat member = seat(0, "back");
    member.clockOffset.set(Clocks.offset());
    Clocks.check(List.of(member));
    member.clockOffset.getAndAdd(Ticker.MILLISECOND);
    assertThatThrownBy(() -> Clocks.check(List.of(member))).hasMessageContaining("one time namespace");
  }

  @Test
  void aStaleFileIsClearedAndTheLastMemberDeletesIt(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("shop.group");
    Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.writeString(path, "left by a killed member of any version");
    try (GroupFile file = GroupFile.open(path)) {
      assertThat(file.isInUse()).isFalse();
      assertThat(new Board(file.map(Board.LENGTH)).awake()).isEmpty();
      for (int seat = 0; seat < GroupClock.SEATS; seat++) {
        assertThat(file.takeSeat()).isEqualTo(seat);
      }
      assertThatThrownBy(file::takeSeat).hasMessageContaining("32 members");
    }
    try (GroupFile file = GroupFile.open(path)) {
      file.takeSeat();
      file.admitOthers();
    }
    assertThat(path).doesNotExist();
  }

  @Test
  void aGroupWhoseFileWasRemovedLeavesTheNextGroupsAlone(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("shop.group");
    try (GroupFile file = GroupFile.open(path)) {
      file.takeSeat();
      Files.delete(path);
      Files.writeString(path, "the next group's");
    }
    assertThat(path).exists();
  }

  @Test
  void aFileThatIsNotPrivateIsRefusedAndLeftAlone(@TempDir Path folder) throws IOException {
    Path open = Files.writeString(folder.resolve("open.group"), "text");
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rw-r--r--"));
    Path link = Files.createSymbolicLink(folder.resolve("link.group"), Files.createTempFile(folder, "own", ""));
    Path hard = Files.createLink(folder.resolve("hard.group"), Files.createTempFile(folder, "own", ""));
    for (Path path : List.of(open, link, hard)) {
      assertThatThrownBy(() -> GroupFile.open(path)).hasMessageContaining("private to this user");
    }
    assertThat(open).hasContent("text");
    assertThat(link).isEmptyFile();
  }
}

package dev.whatif.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.whatif.live.ThreadStatus.Activity;
import dev.whatif.profile.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class StatusFileTest {
  private static final long PID = ProcessHandle.current().pid();

  private final AtomicBoolean over = new AtomicBoolean();
  private StatusFile agent;

  @BeforeEach
  void create() throws IOException {
    agent = StatusFile.create();
  }

  @AfterEach
  void close() throws IOException {
    over.set(true);
    agent.close();
  }

  @Test
  void isPrivateHasNoNameAndIsFoundOnlyOnceItHoldsAStatus() throws IOException {
    assertThat(StatusFile.of(PID)).isEmpty();
    agent.publish(status(1, 1));
    agent.setCounter(Variable.VISITS, 7);
    try (StatusFile reader = StatusFile.of(PID).orElseThrow()) {
      assertThat(reader.status()).isEqualTo(status(1, 1));
      assertThat(List.of(reader.counter(Variable.VISITS), reader.counter(Variable.EXPERIMENTS))).containsExactly(7L, 0L);
    }
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      Path own = descriptors.filter(it -> linkOf(it).contains("whatif-status")).findFirst().orElseThrow();
      assertThat(linkOf(own)).endsWith("(deleted)");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own))).isEqualTo("rw-------");
    }
  }

  @Test
  void countsTheThreadsThatDoNotFit() throws IOException {
    ThreadStatus longName = new ThreadStatus(1, "\u4e16".repeat(100_000), Activity.WAITING, "\u754c".repeat(100_000));
    agent.publish(new Status(0, 0, State.ACTIVE, "", "", "", "", Collections.nCopies(1000, longName), 5));
    Status read = agent.status();
    assertThat(read.threads()).isNotEmpty().hasSize(1005 - read.unlisted());
    assertThat(read.unlisted()).isGreaterThan(5);
  }

  @Test
  void aReaderNeverSeesHalfAStatus() throws Exception {
    agent.publish(status(0, 0));
    Thread writer = repeat(turn -> agent.publish(status(turn, turn % 200)));
    for (int i = 0; i < 300; i++) {
      Status read = agent.status();
      assertThat(read).isEqualTo(status((int) read.owner(), (int) read.owner() % 200));
    }
    over.set(true);
    writer.join();
  }

  @Test
  void carriesRepliesAndRefusalsAndWithdrawsWhatIsNotTaken() throws Exception {
    Mailbox mailbox = agent.mailbox();
    assertThatThrownBy(() -> mailbox.ask(List.of("late"), 0, () -> true)).hasMessageContaining("nothing was changed");
    assertThatThrownBy(() -> mailbox.ask(List.of("x".repeat(40_000)), 0, () -> true)).hasMessageContaining("at most 32 KB");
    mailbox.serve(words -> {
      throw new AssertionError("carried out " + words);
    });
    Thread server = repeat(turn -> mailbox.serve(words -> {
      if (words.get(0).equals("bad")) {
        throw new BadInputException("No.");
      }
      return words.toString();
    }));
    assertThat(mailbox.ask(List.of("set", "caf\u00e9=", ""), 60_000, () -> true)).isEqualTo("[set, caf\u00e9=, ]");
    assertThatThrownBy(() -> mailbox.ask(List.of("bad"), 60_000, () -> true))
        .isInstanceOf(BadInputException.class).hasMessage("No.");
    over.set(true);
    server.join();
  }

  private interface Step {
    void run(int turn) throws IOException;
  }

  private Thread repeat(Step step) {
    Thread thread = new Thread(() -> {
      try {
        for (int turn = 0; !over.get(); turn++) {
          step.run(turn);
        }
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    });
    thread.start();
    return thread;
  }

  private static Status status(int owner, int threads) {
    return new Status(1, owner, State.ACTIVE, "", "/p", "run", "a#b",
        Collections.nCopies(threads, new ThreadStatus(owner, "thread " + owner, Activity.RUNNING, "")), 0);
  }

  private static String linkOf(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closed) {
      return "";
    }
  }
}

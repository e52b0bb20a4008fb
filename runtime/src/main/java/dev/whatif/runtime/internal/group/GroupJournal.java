package dev.whatif.runtime.internal.group;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.LoadedCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Labels a member's entries, takes them to the group's one profile, and reads the other members' experiments from it. */
final class GroupJournal implements Consumer<Entry>, Closeable {
  /** What steers this member: its own targets without their label, and the others' with theirs. */
  final Analysis analysis = new Analysis();

  private final Board board;
  private final Roll roll;
  private final String program;
  private final String label;
  private final RunStart facts;
  private final LoadedCode loadedCode;
  private final Consumer<Entry> own;
  private final Path profile;
  /** Null if the member's own profile is the group's. */
  private final @Nullable ProfileWriter copy;
  private final ProfileReader reader;
  private final Set<String> otherRuns = new HashSet<>();
  private String announcedBuild = "";

  /** The first member's profile becomes the group's. Only one JVM at a time may call it. */
  GroupJournal(Board board, String program, String label, RunStart facts, LoadedCode loadedCode, Path output, Consumer<Entry> own)
      throws IOException {
    this.board = board;
    this.program = program;
    this.label = label;
    this.facts = facts;
    this.loadedCode = loadedCode;
    this.own = own;
    roll = new Roll(board);
    String key = keyOf(output);
    if (board.profileKey.getStringUtf8(0).isEmpty()) {
      board.profilePath.putStringUtf8(0, output.toRealPath().toString());
      board.profileKey.putStringUtf8(0, key);
    }
    boolean same = board.profileKey.getStringUtf8(0).equals(key);
    profile = same ? output : firstMembersProfile();
    copy = same ? null : ProfileWriter.open(profile, true);
    reader = new ProfileReader(profile);
  }

  private Path firstMembersProfile() throws IOException {
    String name = board.profilePath.getStringUtf8(0);
    try {
      if (Files.isRegularFile(Path.of(name))) {
        return Path.of(name);
      }
    } catch (InvalidPathException otherLocale) {
      // The same as a file that is not there.
    }
    throw new IOException("its profile, " + name + ", cannot be found from this JVM. Give all members the same output");
  }

  private static String keyOf(Path file) throws IOException {
    return String.valueOf(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
  }

  /** Begins the run as a member. A later start with the same id moves it to the group's build, whenever that changes. */
  void begin() {
    announce();
    if (copy != null) {
      own.accept(new Note(facts.run(), "This profile holds only the part of " + label + ". The whole group's is that of its first"
          + " member, " + profile.getFileName() + "."));
    }
  }

  /** Brings along what this JVM measured before another one came. */
  void carryOver(Path output) throws IOException {
    List<Entry> earlier = new ArrayList<>();
    ProfileReader.read(output, entry -> {
      if (entry.run().equals(facts.run()) && (entry instanceof Experiment || entry instanceof Survey)) {
        earlier.add(entry);
      }
    });
    if (earlier.stream().anyMatch(Experiment.class::isInstance)) {
      roll.close();
      earlier.forEach(this);
    }
  }

  @Override
  public void accept(Entry entry) {
    announce();
    if (entry instanceof Experiment it) {
      board.experiments.increment();
      analysis.add(it);
      Target target = it.target();
      write(new Experiment(it.run(), target == null ? null : target.in(label), it.sourceFile(), it.atNanos(), it.windows()));
    } else if (entry instanceof Survey it) {
      analysis.add(it);
      write(new Survey(it.run(), it.nanos(), it.cpuNanos(), labelledShares(it.shares()), labelledShares(it.contexts()),
          loadedCode.addTo(it).loaded()));
    } else if (entry instanceof Note it) {
      write(new Note(it.run(), "In " + label + ": " + it.text()));
    } else {
      write(entry);
    }
  }

  private List<Survey.Share> labelledShares(List<Survey.Share> shares) {
    return shares.stream().map(share -> new Survey.Share(share.target().in(label), share.cpuNanos(), share.waitNanos(),
        labelled(share.callbacks()), share.callers().stream()
            .map(caller -> new Survey.Caller(labelled(caller.calls()), labelled(caller.submitters()), caller.nanos())).toList()))
        .toList();
  }

  private List<Target> labelled(List<Target> targets) {
    return targets.stream().map(target -> target.in(label)).toList();
  }

  private void announce() {
    String build = roll.build();
    if (!build.equals(announcedBuild)) {
      announcedBuild = build;
      write(new RunStart(facts.run(), System.currentTimeMillis(), program, build, facts.jdk(), facts.cores(), facts.backend(),
          facts.mode(), facts.seed(), facts.scope(), facts.facts()));
    }
  }

  private void write(Entry entry) {
    own.accept(entry);
    try {
      if (copy != null) {
        copy.append(entry);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the group's profile: " + e.getMessage(), e);
    }
  }

  /** Adds the others' new experiments to the analysis, so that this member spends its turns on what matters to the whole. */
  void readOthers() {
    try {
      reader.readNew(entry -> {
        if (entry instanceof RunStart start && start.program().equals(program) && start.build().equals(roll.build())
            && start.epochMillis() >= board.foundedMillis.get() && !start.run().equals(facts.run())) {
          otherRuns.add(start.run());
        } else if (entry instanceof Experiment && otherRuns.contains(entry.run())) {
          analysis.add(entry);
        }
      });
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the group's profile: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (copy != null) {
      copy.close();
    }
  }
}

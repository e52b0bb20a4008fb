package dev.whatif.report.internal.importing;

import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Limits;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Note;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import dev.whatif.report.internal.Details.PointId;
import dev.whatif.report.internal.Words;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Pools the files of other causal profilers, and passes them on as entries. */
public final class Importer {
  /** Past this many, the readings held so far are paired and passed on. */
  private static final int MAX_HELD = 1_000_000;
  private static final int SNIFFED_BYTES = 4096;
  private static final String RECORDS = "(startup|experiment|runtime|samples|shutdown)";
  private static final Pattern COZ = Pattern.compile(RECORDS + "\t|\\{(?!.*\"run\"\\s*:).*\"type\"\\s*:\\s*\"" + RECORDS + "\"");
  private static final Pattern ROCPROFILER = Pattern.compile("\\{\\s*\"(omnitrace|rocprofsys)\"");

  private record Key(Target target, PointId point) {}

  /** Whose format a file is in. */
  public enum Tool {
    COZ,
    ROCPROFILER
  }

  private final String program;
  private final Consumer<Entry> asRun;
  private final Consumer<Entry> paired;
  private final Map<Key, Pairing> pairings = new LinkedHashMap<>();
  private final Map<String, Boolean> reached = new LinkedHashMap<>();
  private final Set<Target> withBaseline = new HashSet<>();
  private final Set<Target> tried = new HashSet<>();
  private final Map<Target, Long> sampledNanos = new LinkedHashMap<>();
  private Tool tool = Tool.COZ;
  private int runs;
  private boolean running;
  private long runNanos;
  private long trials;
  private long impossible;
  private long garbled;
  private int held;

  /**
   * Starts with no file.
   *
   * @param asRun gets the experiments as they ran, one window each
   * @param paired gets them grouped around baselines, for the estimator
   */
  public Importer(String program, Consumer<Entry> asRun, Consumer<Entry> paired) {
    this.program = program;
    this.asRun = asRun;
    this.paired = paired;
  }

  /** Null unless the file begins like another tool's. A pipe is not looked into, since it can be read only once. */
  public static @Nullable Tool toolOf(Path file) throws IOException {
    String head = Files.isRegularFile(file) ? headOf(file) : "";
    return ROCPROFILER.matcher(head).lookingAt() ? Tool.ROCPROFILER : COZ.matcher(head).lookingAt() ? Tool.COZ : null;
  }

  /** The first few thousand characters of a file's text. */
  public static String headOf(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readNBytes(SNIFFED_BYTES), UTF_8).replace("\ufeff", "").stripLeading();
    }
  }

  public void read(Path file, Tool writer) throws IOException {
    tool = writer;
    try (Reader in = new BufferedReader(new InputStreamReader(new FileInputStream(file.toFile()), UTF_8))) {
      in.mark(1);
      if (in.read() != '\ufeff') {
        in.reset();
      }
      if (writer == Tool.COZ) {
        new CozReader(this).read(in);
      } else {
        RocprofilerReader.read(in, this);
      }
    } catch (BadInputException e) {
      throw new BadInputException(quote(file) + ", " + BadInputException.printable(e.getMessage()));
    }
  }

  /** Passes on what is still held, after the last file. */
  public void finish() {
    pair();
    List<Survey.Share> shares = new ArrayList<>();
    sampledNanos.forEach((target, nanos) -> shares.add(new Survey.Share(target, nanos, 0)));
    both(new Survey(run(), 0, shares.stream().mapToLong(Survey.Share::cpuNanos).sum(), shares));
    if (impossible > 0) {
      note(impossible + " of " + Words.count(trials, "experiment") + (impossible == 1 ? " is" : " are") + " impossible and left "
          + "out: a duration or a count below zero, or a speedup outside 0 to 100%.");
    }
    if (garbled > 0) {
      note("The latencies of " + garbled + " of " + Words.count(trials, "experiment") + " are impossible and left out: the number"
          + " of open spans, 'difference', is below zero or far above the number that had begun.");
    }
    reached.entrySet().stream().filter(point -> !point.getValue()).forEach(point -> note("The point was never reached: no"
        + " experiment saw a visit to " + quote(point.getKey()) + ". Move it to code that runs many times a second."));
    if (reached.isEmpty() && garbled == 0 && trials > impossible) {
      note("No progress point was reached: the experiments name none.");
    }
    if (tried.size() > withBaseline.size()) {
      note("Not ranked, for lack of an experiment at 0% speedup to compare with: "
          + Words.count((long) tried.size() - withBaseline.size(), "target") + ".");
    }
    if (runs > 1) {
      note(runs + " runs are pooled. Their format does not record the build, so check that they ran the same code.");
    }
  }

  void startRun(long epochMillis) {
    runs++;
    running = true;
    runNanos = 0;
    both(new RunStart(run(), epochMillis, program, "", "", 0, Words.constant(tool), Mode.LINE, 0, List.of()));
  }

  void add(Trial trial) {
    if (!running) {
      startRun(0);
    }
    trials++;
    if (!trial.isPossible()) {
      impossible++;
      return;
    }
    garbled += trial.garbled ? 1 : 0;
    if (trial.garbled && trial.readings.isEmpty()) {
      return;
    }
    if (!trial.readings.isEmpty()) {
      tried.add(trial.target);
    }
    for (Reading reading : trial.readings) {
      reached.merge(reading.point(), reading.count() > 0, Boolean::logicalOr);
      if (reached.size() > Limits.MAX_POINTS) {
        throw tooManyPoints();
      }
      pairings.computeIfAbsent(new Key(trial.target, new PointId(reading.point(), reading.kind())), key -> new Pairing())
          .add(trial, reading);
      held++;
    }
    Window window = new Window(trial.speedup, 0, trial.nanos, trial.targetNanos, 0, 0, trial.readings);
    asRun.accept(new Experiment(run(), trial.target, null, runNanos, List.of(window)));
    runNanos += trial.nanos;
    if (held >= MAX_HELD) {
      pair();
    }
  }

  void endRun(Map<Target, Long> sampledInRun) {
    sampledInRun.forEach((target, nanos) -> sampledNanos.merge(target, nanos, Long::sum));
    if (running) {
      both(new RunEnd(run(), runNanos, 0));
    }
    running = false;
  }

  static BadInputException tooManyPoints() {
    return new BadInputException("a profile can hold at most " + Limits.MAX_POINTS + " point names.");
  }

  private void pair() {
    pairings.forEach((key, pairing) -> {
      if (!pairing.lacksBaseline()) {
        withBaseline.add(key.target);
        pairing.experiments(key.point, !sampledNanos.isEmpty())
            .forEach(windows -> paired.accept(new Experiment(run(), key.target, null, 0, windows)));
      }
    });
    pairings.clear();
    held = 0;
  }

  private void note(String text) {
    both(new Note(run(), text));
  }

  private void both(Entry entry) {
    asRun.accept(entry);
    paired.accept(entry);
  }

  private String run() {
    return String.valueOf(runs);
  }
}

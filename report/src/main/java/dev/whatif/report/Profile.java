package dev.whatif.report;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Measurement;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Pool;
import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.ByBuild;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Words;
import dev.whatif.report.internal.importing.Importer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more profile files, whatif's or another causal profiler's, read and pooled. */
public final class Profile {
  private final Map<String, String> group;
  private final Pool pool;
  private final Supplier<Consumer<Entry>> observers;
  private final @Nullable Path followed;
  private Analysis analysis = new Analysis();
  private ByBuild<Details> builds = new ByBuild<>(Details::new);
  private Consumer<Entry> observer;
  private long added;
  private boolean imported;
  private @Nullable Result result;

  /** An empty profile, to {@link #add} to as a run goes on. It pools all the runs of a build that it is given. */
  public Profile() {
    this(Map.of(), true, () -> entry -> {}, null);
  }

  /** Whenever the profile starts over, it asks for a new observer of the entries that it keeps. */
  Profile(Map<String, String> group, boolean poolsUnlike, Supplier<Consumer<Entry>> observers, @Nullable Path followed) {
    this.group = group;
    this.observers = observers;
    this.followed = followed;
    pool = new Pool(poolsUnlike);
    observer = observers.get();
  }

  /** An empty profile, to {@link #add} all of this file's entries to as they come. It reads them again to leave a run out. */
  public static Profile following(Path file) {
    return new Profile(Map.of(), false, () -> entry -> {}, file);
  }

  /** A file that cannot be read or pooled is a {@link BadInputException}. */
  public static Profile read(List<Path> files) {
    return read(files, Selection.ALL).get(0);
  }

  /** One profile for each group of the selected runs, in the order in which they first ran. There is at least one. */
  public static List<Profile> read(List<Path> files, Selection selection) {
    return ProfileFiles.read(files, selection, () -> entry -> {});
  }

  /** Whether this regular file begins like a whatif profile, of any version. */
  public static boolean isOwn(Path file) throws IOException {
    return Importer.headOf(file).replace(" ", "").startsWith("{\"type\":\"whatif-profile\"");
  }

  /** Whether this file begins like another tool's profile. */
  public static boolean isForeign(Path file) throws IOException {
    return Importer.toolOf(file) != null;
  }

  /** Adds an entry of a whatif profile. A run's start must come before its other entries. */
  public void add(Entry entry) {
    added++;
    pool.add(entry);
    addIfPooled(entry);
  }

  /**
   * Chooses the runs to pool. Whether a run is like the newest shows only after its entries, which are too many to keep. So if
   * the choice has changed, this forgets them and returns true, and each must be given to {@link #addIfPooled} again.
   */
  boolean startsOver() {
    RunStart reported = analysis.reportedRun();
    if (imported || reported == null || !pool.choose(reported)) {
      return false;
    }
    analysis = new Analysis();
    builds = new ByBuild<>(Details::new);
    observer = observers.get();
    return true;
  }

  void addIfPooled(Entry entry) {
    result = null;
    if (pool.leavesOut(entry)) {
      return;
    }
    observe(entry);
    analysis.add(entry);
    if (entry instanceof RunStart start) {
      if (builds.of(start).isOnOtherMachine(start)) {
        analysis.add(new Note(start.run(), "Runs with different JDKs or numbers of cores are pooled, and may not agree."));
      }
      builds.of(start).otherFacts(start).forEach(key -> analysis.add(new Note(start.run(),
          "Runs that differ in " + key + " are pooled, and may not agree. Tell them apart with report --group-by " + key + ".")));
    }
  }

  /** Makes this another tool's profile, which the importer fills. */
  Importer importer(String name) {
    imported = true;
    return new Importer(name, this::observe, analysis::add);
  }

  /** The facts that this profile's runs were grouped by. */
  Map<String, String> group() {
    return group;
  }

  /** As in {@code shop.jar, 96 experiments in 1 run with cache=on}. */
  String title() {
    return Words.title(result()) + (group.isEmpty() ? "" : " with " + Words.facts(group));
  }

  private void observe(Entry entry) {
    builds.of(entry).add(entry);
    observer.accept(entry);
  }

  /** What the newest run and those like it show. */
  public Result result() {
    if (result == null) {
      while (followed != null && startsOver()) {
        try {
          Rereadable.readFirst(added, followed, this::addIfPooled);
        } catch (IOException | BadInputException e) {
          // Whoever follows the file meets the same trouble, and tells the user.
          break;
        }
      }
      Result found = analysis.result(pool.notes());
      // The estimator saw imported experiments in groups.
      result = !imported ? found : new Result(found.runs(), builds.of(found).experiments(), found.notes(), found.gcShare(),
          found.points(), found.hotspots(), found.verifications(), found.progress());
    }
    return result;
  }

  /** What the reader must be told, for the formats that have no room for it. */
  public List<String> warnings() {
    return Stream.concat(Words.notes(result()).stream(),
        result().points().stream().filter(point -> point.caveat() != null).map(point -> point.name() + ": " + point.caveat()))
        .map(warning -> group.isEmpty() ? warning : Words.facts(group) + ": " + warning).toList();
  }

  Details details() {
    Result reported = result();
    return builds.of(reported);
  }

  /** Whether class loaders brought the same code to both profiles' newest runs. */
  boolean loadedTheSameAs(Profile other) {
    return pool.loadedTheSameAs(other.pool);
  }

  List<Measurement> measurements(Point point, Target target, int limit) {
    return analysis.measurements(point, target, limit);
  }
}

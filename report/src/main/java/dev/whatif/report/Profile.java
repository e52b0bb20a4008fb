package dev.whatif.report;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Measurement;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.ByBuild;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Words;
import dev.whatif.report.internal.importing.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more profile files, whatif's or another causal profiler's, read and pooled. */
public final class Profile {
  private final Analysis analysis = new Analysis();
  private final ByBuild<Details> builds = new ByBuild<>(Details::new);
  private final Map<RunStart, Path> fileOfRun = new HashMap<>();
  private final Consumer<Entry> observer;
  private boolean imported;
  private @Nullable Result result;

  private Profile(Consumer<Entry> observer) {
    this.observer = observer;
  }

  /** A file that cannot be read or pooled is a {@link BadInputException}. */
  public static Profile read(List<Path> files) {
    return read(files, entry -> {});
  }

  static Profile read(List<Path> files, Consumer<Entry> observer) {
    Profile profile = new Profile(observer);
    try {
      profile.readAll(files);
    } catch (IOException e) {
      throw new BadInputException("Cannot read the profile: " + e.getMessage());
    }
    return profile;
  }

  /** Whether this regular file begins like a whatif profile, of any version. */
  public static boolean isOwn(Path file) throws IOException {
    return Importer.headOf(file).replace(" ", "").startsWith("{\"type\":\"whatif-profile\"");
  }

  /** Whether this file begins like another tool's profile. */
  public static boolean isForeign(Path file) throws IOException {
    return Importer.toolOf(file) != null;
  }

  private void readAll(List<Path> files) throws IOException {
    Importer importer = new Importer(String.valueOf(files.get(0).getFileName()), this::observe, analysis::add);
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      Importer.Tool tool = Importer.toolOf(file);
      if (tool == null) {
        readOwn(file);
      } else {
        importer.read(file, tool);
      }
      if (i > 0 && imported == (tool == null)) {
        throw new BadInputException(
            quote(files.get(0)) + " and " + quote(file) + " cannot be pooled: only one of them is a whatif profile.");
      }
      imported = tool != null;
      for (Path earlier : files.subList(0, i)) {
        if (Files.isSameFile(earlier, file)) {
          throw new BadInputException(quote(file) + " is given twice, which would count each experiment twice.");
        }
      }
    }
    if (imported) {
      importer.finish();
    }
  }

  private void readOwn(Path file) throws IOException {
    Set<String> copied = new HashSet<>();
    ProfileReader.read(file, entry -> {
      if (entry instanceof RunStart start && !fileOfRun.computeIfAbsent(start, key -> file).equals(file)) {
        copied.add(start.run());
        analysis.add(new Note(start.run(), "A run that is in more than one file is read from the first only."));
      }
      if (copied.contains(entry.run())) {
        return;
      }
      observe(entry);
      analysis.add(entry);
      if (entry instanceof RunStart start && builds.of(start).isOnOtherMachine(start)) {
        analysis.add(new Note(start.run(), "Runs with different JDKs or numbers of cores are pooled, and may not agree."));
      }
    });
  }

  private void observe(Entry entry) {
    builds.of(entry).add(entry);
    observer.accept(entry);
  }

  /** What the newest build's runs show. */
  public Result result() {
    if (result == null) {
      Result found = analysis.result();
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
        .toList();
  }

  Details details() {
    return builds.of(result());
  }

  List<Measurement> measurements(Point point, Target target, int limit) {
    return analysis.measurements(point, target, limit);
  }
}

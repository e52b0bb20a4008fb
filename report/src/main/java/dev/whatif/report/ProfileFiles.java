package dev.whatif.report;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.importing.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads files, and deals their runs out to the profiles of their groups. It reads them again if a run must be left out. */
final class ProfileFiles {
  private static final int MAX_GROUPS = 64;

  private final Selection selection;
  private final Supplier<Consumer<Entry>> observers;
  private final Map<Map<String, String>, Profile> groups = new LinkedHashMap<>();
  private final Map<String, Profile> profileOfRun = new HashMap<>();
  private final Map<RunStart, Path> fileOfRun = new HashMap<>();
  private final List<Rereadable> ownFiles = new ArrayList<>();

  private ProfileFiles(Selection selection, Supplier<Consumer<Entry>> observers) {
    this.selection = selection;
    this.observers = observers;
    if (!selection.usesFacts()) {
      profileOf(Map.of());
    }
  }

  /** The last observer that a profile has asked for sees each entry that it keeps. */
  static List<Profile> read(List<Path> files, Selection selection, Supplier<Consumer<Entry>> observers) {
    ProfileFiles reader = new ProfileFiles(selection, observers);
    try {
      try {
        reader.readAll(files);
        reader.leaveOutUnlikeRuns();
      } finally {
        for (Rereadable file : reader.ownFiles) {
          file.close();
        }
      }
    } catch (IOException e) {
      throw new BadInputException("Cannot read the profile: " + e.getMessage());
    }
    selection.check(reader.fileOfRun.keySet());
    return List.copyOf(reader.groups.values());
  }

  private Profile profileOf(Map<String, String> group) {
    if (groups.size() == MAX_GROUPS && !groups.containsKey(group)) {
      throw new BadInputException("--group-by makes more than " + MAX_GROUPS + " groups. Choose some runs with --where.");
    }
    return groups.computeIfAbsent(group, facts -> new Profile(facts, selection.poolsUnlike(), observers, null));
  }

  private void readAll(List<Path> files) throws IOException {
    Importer importer = null;
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      Importer.Tool tool = Importer.toolOf(file);
      boolean mixed = i > 0 && (importer == null) != (tool == null);
      if (tool == null) {
        Rereadable own = new Rereadable(file);
        ownFiles.add(own);
        own.read(dealer(file, Profile::add));
      } else if (!selection.usesFacts()) {
        importer = importer != null ? importer : profileOf(Map.of()).importer(String.valueOf(files.get(0).getFileName()));
        importer.read(file, tool);
      } else {
        throw new BadInputException(quote(file) + " is another tool's profile, which has no facts to choose or group runs by.");
      }
      if (mixed) {
        throw new BadInputException(
            quote(files.get(0)) + " and " + quote(file) + " cannot be pooled: only one of them is a whatif profile.");
      }
      for (Path earlier : files.subList(0, i)) {
        if (Files.isSameFile(earlier, file)) {
          throw new BadInputException(quote(file) + " is given twice, which would count each experiment twice.");
        }
      }
    }
    if (importer != null) {
      importer.finish();
    }
  }

  private void leaveOutUnlikeRuns() throws IOException {
    while (true) {
      Set<Profile> emptied = groups.values().stream().filter(Profile::startsOver).collect(Collectors.toSet());
      if (emptied.isEmpty()) {
        return;
      }
      profileOfRun.clear();
      for (Rereadable file : ownFiles) {
        file.readAgain(dealer(file.path, (profile, entry) -> {
          if (emptied.contains(profile)) {
            profile.addIfPooled(entry);
          }
        }));
      }
    }
  }

  /** Passes each of one file's entries on with the profile that it belongs to. */
  private Consumer<Entry> dealer(Path file, BiConsumer<Profile, Entry> sink) {
    Set<String> copied = new HashSet<>();
    return entry -> {
      Map<String, String> group = entry instanceof RunStart start ? selection.groupOf(start) : null;
      if (group != null) {
        profileOfRun.put(entry.run(), profileOf(group));
      }
      Profile profile = selection.usesFacts() ? profileOfRun.get(entry.run()) : profileOf(Map.of());
      boolean copy = entry instanceof RunStart start && !fileOfRun.computeIfAbsent(start, key -> file).equals(file);
      if (profile != null && copy) {
        copied.add(entry.run());
        sink.accept(profile, new Note(entry.run(), "A run that is in more than one file is read from the first only."));
      } else if (profile != null && !copied.contains(entry.run())) {
        sink.accept(profile, entry);
      }
    };
  }
}

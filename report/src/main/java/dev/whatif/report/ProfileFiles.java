package dev.whatif.report;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.importing.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads files once, and deals their runs out to the profiles of their groups. */
final class ProfileFiles {
  private static final int MAX_GROUPS = 64;

  private final Selection selection;
  private final Consumer<Entry> observer;
  private final Map<Map<String, String>, Profile> groups = new LinkedHashMap<>();
  private final Map<String, Profile> profileOfRun = new HashMap<>();
  private final Map<RunStart, Path> fileOfRun = new HashMap<>();

  private ProfileFiles(Selection selection, Consumer<Entry> observer) {
    this.selection = selection;
    this.observer = observer;
    if (selection.equals(Selection.ALL)) {
      profileOf(Map.of());
    }
  }

  /** The observer sees each entry that is kept. */
  static List<Profile> read(List<Path> files, Selection selection, Consumer<Entry> observer) {
    ProfileFiles reader = new ProfileFiles(selection, observer);
    try {
      reader.readAll(files);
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
    return groups.computeIfAbsent(group, facts -> new Profile(facts, observer));
  }

  private void readAll(List<Path> files) throws IOException {
    Importer importer = null;
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      Importer.Tool tool = Importer.toolOf(file);
      boolean mixed = i > 0 && (importer == null) != (tool == null);
      if (tool == null) {
        readOwn(file);
      } else if (selection.equals(Selection.ALL)) {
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

  private void readOwn(Path file) throws IOException {
    Set<String> copied = new HashSet<>();
    ProfileReader.read(file, entry -> {
      Map<String, String> group = entry instanceof RunStart start ? selection.groupOf(start) : null;
      if (group != null) {
        profileOfRun.put(entry.run(), profileOf(group));
      }
      Profile profile = selection.equals(Selection.ALL) ? profileOf(Map.of()) : profileOfRun.get(entry.run());
      boolean copy = entry instanceof RunStart start && !fileOfRun.computeIfAbsent(start, key -> file).equals(file);
      if (profile != null && copy) {
        copied.add(entry.run());
        profile.add(new Note(entry.run(), "A run that is in more than one file is read from the first only."));
      } else if (profile != null && !copied.contains(entry.run())) {
        profile.add(entry);
      }
    });
  }
}

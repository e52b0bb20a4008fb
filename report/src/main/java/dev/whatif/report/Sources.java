package dev.whatif.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.profile.Source;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Place;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds the text of a line in source trees and source jars. */
public final class Sources {
  private static final int MAX_ENTRIES = 20_000;
  private static final int MAX_DEPTH = 7;
  private static final int MAX_FILE_BYTES = 16 << 20;
  private static final int MAX_LINE_LENGTH = 160;
  private static final int CACHED_FILES = 32;
  private static final Pattern NATIVE_FILE = Pattern.compile(".+\\.(c|cc|cpp|cxx|h|hh|hpp|hxx|cu|hip|rs|go|zig|f|f90)");

  private final List<Path> roots;
  /** What the folders hold, by name, nearest first. */
  private final Map<String, List<File>> entries = new HashMap<>();
  private final List<File> jars = new ArrayList<>();
  private final Map<String, File> jarOfPath = new HashMap<>();
  private final Map<String, List<String>> cache = new HashMap<>();
  private boolean searched;

  /** Lines of a file, the first of which has the number {@code first}. */
  record Excerpt(int first, List<String> lines) {}

  private Sources(List<Path> roots) {
    this.roots = List.copyOf(roots);
  }

  /**
   * Looks for package folders and {@code -sources.jar} files in these folders and a few levels below them, nearest first.
   * A root may itself be a jar or a zip file. Nothing is read until asked.
   */
  public static Sources under(List<Path> roots) {
    return new Sources(roots);
  }

  /** The target's line without its indentation, if it is a line and its file is found. */
  public Optional<String> line(Target target, @Nullable String sourceFile) {
    return around(Place.of(target, sourceFile), 0).map(found -> found.lines.get(0).strip()).filter(text -> !text.isEmpty());
  }

  /** The place's line with this many before and after it. */
  Optional<Excerpt> around(Place place, int context) {
    List<String> lines = place.line() > 0 ? linesOf(place) : List.of();
    if (place.line() <= 0 || place.line() > lines.size()) {
      return Optional.empty();
    }
    int from = Math.max(0, place.line() - 1 - context);
    return Optional.of(new Excerpt(from + 1,
        lines.subList(from, Math.min(lines.size(), place.line() + context)).stream().map(Sources::shortened).toList()));
  }

  private List<String> linesOf(Place place) {
    boolean inClass = place.className() != null;
    String path = inClass ? pathOf(place.source()) : place.file();
    if (cache.size() == CACHED_FILES && !cache.containsKey(path)) {
      cache.clear();
    }
    return cache.computeIfAbsent(path, key -> find(path, inClass));
  }

  /** Where the profile has no file, one in Java may still be found by its class's name. */
  private static String pathOf(Source source) {
    String classPath = source.className().replace('.', '/');
    int simple = classPath.lastIndexOf('/') + 1;
    if (source.file().isEmpty()) {
      int nested = classPath.indexOf('$', simple + 1);
      return (nested < 0 ? classPath : classPath.substring(0, nested)) + ".java";
    }
    return source.file().contains("/") ? source.file() : classPath.substring(0, simple) + source.file();
  }

  /** A path matches by its longest ending. A class's file outside its package's folder, as Kotlin allows, must declare that. */
  private List<String> find(String path, boolean inClass) {
    List<String> names = List.of(path.split("/", -1));
    String declaration = "package " + String.join(".", names.subList(0, names.size() - 1));
    for (int from = 0; from < names.size(); from++) {
      List<String> ending = names.subList(from, names.size());
      // Profiles are shared, so a name in one must not lead out of the source tree.
      if (!ending.contains("..") && isSourceFile(String.join("/", ending).toLowerCase(Locale.ROOT))) {
        try {
          List<String> lines = read(ending);
          if ((inClass && from > 0) ? lines.contains(declaration) : !lines.isEmpty()) {
            return lines;
          }
        } catch (IOException unreadable) {
          return List.of();
        }
      }
    }
    return List.of();
  }

  private static boolean isSourceFile(String path) {
    return !path.contains("\\") && !path.contains(":") && (Source.isFileName(path) || NATIVE_FILE.matcher(path).matches());
  }

  private List<String> read(List<String> names) throws IOException {
    if (!searched) {
      searched = true;
      roots.forEach(root -> search(root.toAbsolutePath().toFile()));
    }
    String path = String.join("/", names);
    for (File first : entries.getOrDefault(names.get(0), List.of())) {
      File file = new File(first.getParentFile(), path);
      if (file.isFile()) {
        try (InputStream in = new FileInputStream(file)) {
          return lines(in);
        }
      }
    }
    while (!jarOfPath.containsKey(path) && !jars.isEmpty()) {
      index(jars.remove(0));
    }
    File jar = jarOfPath.get(path);
    if (jar == null) {
      return List.of();
    }
    try (ZipFile zip = new ZipFile(jar)) {
      return lines(zip.getInputStream(zip.getEntry(path)));
    }
  }

  private void index(File jar) {
    try (ZipFile zip = new ZipFile(jar)) {
      zip.stream().forEach(entry -> jarOfPath.putIfAbsent(entry.getName(), jar));
    } catch (IOException damaged) {
      // The report is whole without its sources, and another jar may hold them.
    }
  }

  private static List<String> lines(InputStream in) throws IOException {
    return new String(in.readNBytes(MAX_FILE_BYTES), UTF_8).lines().toList();
  }

  /** Breadth first, so that the limit cuts off the least likely places. */
  private void search(File root) {
    record Visit(File folder, int depth) {}
    if (root.isFile()) {
      jars.add(root);
    }
    Queue<Visit> queue = new ArrayDeque<>(List.of(new Visit(root, 1)));
    int seen = 0;
    for (Visit visit = queue.poll(); visit != null && seen < MAX_ENTRIES; visit = queue.poll()) {
      String[] names = Objects.requireNonNullElse(visit.folder.list(), new String[0]);
      Arrays.sort(names);
      for (String name : names) {
        File child = new File(visit.folder, name);
        entries.computeIfAbsent(name, key -> new ArrayList<>()).add(child);
        if (name.endsWith("-sources.jar")) {
          jars.add(child);
        } else if (seen++ < MAX_ENTRIES && visit.depth < MAX_DEPTH && !name.startsWith(".") && !name.equals("node_modules")
            && child.isDirectory()) {
          queue.add(new Visit(child, visit.depth + 1));
        }
      }
    }
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_LINE_LENGTH ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_LINE_LENGTH)) + "...";
  }
}

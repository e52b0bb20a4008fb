package dev.whatif.runtime.internal.program;

import dev.whatif.profile.Source;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a class's SourceDebugExtension, in the format of JSR 45. What it does not understand maps no line. */
final class Smap {
  private static final int LAST_LINE = 0xFFFF;
  /** {@code + id name}, with a path on the next row, or {@code id name}. */
  private static final Pattern FILE = Pattern.compile("(\\+ +)?(\\d+) +(.+)");
  /** {@code sourceLine#file,count:classLine,classLinesForEach}. */
  private static final Pattern RANGE = Pattern.compile("(\\d{1,5})(?:#(\\d+))?(?:,(\\d{1,5}))?:(\\d{1,5})(?:,(\\d{1,5}))?");

  /** Where each line of the class file is written. */
  final Map<Integer, Source> lines = new HashMap<>();
  /** For each inlined line, the outermost call that it replaces. Kotlin and Scala give these in a second stratum. */
  final Map<Integer, Source> calls = new HashMap<>();
  /** The files by their names, with their folders where those are given. */
  final Map<String, String> paths = new HashMap<>();

  private final String className;
  private final Map<String, Source> files = new HashMap<>();
  private String fileId = "0";

  private Smap(String className) {
    this.className = className;
  }

  static Smap parse(String className, String text) {
    Smap smap = new Smap(className);
    String[] rows = text.split("\r\n|\r|\n", -1);
    if (rows.length > 3 && rows[0].equals("SMAP")) {
      smap.readStratum(rows, rows[2].strip(), false);
      smap.readStratum(rows, rows[2].strip().concat("Debug"), true);
    }
    return smap;
  }

  private void readStratum(String[] rows, String name, boolean ofCalls) {
    files.clear();
    boolean wanted = false;
    String section = "";
    for (int i = 3; i < rows.length; i++) {
      String row = rows[i].strip();
      if (row.startsWith("*")) {
        section = row;
        wanted = row.startsWith("*S") ? row.substring(2).strip().equals(name) : wanted;
      } else if (wanted && section.equals("*F")) {
        Matcher file = FILE.matcher(row);
        if (file.matches()) {
          String path = file.group(1) != null && i + 1 < rows.length ? rows[++i].strip() : "";
          Source source = fileOf(file.group(3), path);
          files.put(file.group(2), source);
          paths.putIfAbsent(source.fileName(), source.file());
        }
      } else if (wanted && section.equals("*L")) {
        readRange(RANGE.matcher(row), ofCalls);
      }
    }
  }

  /** Kotlin gives a class in place of a path. A folder is kept only if it is a package, since profiles are shared. */
  private Source fileOf(String givenName, String path) {
    String name = SourceMap.withoutFolders(givenName);
    if (!path.isEmpty() && path.indexOf('.') < 0 && !path.endsWith(name)) {
      return new Source(path.replace('/', '.'), name, 0);
    }
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    return new Source(className, className.replace('.', '/').startsWith(folder) ? folder.concat(name) : name, 0);
  }

  private void readRange(Matcher range, boolean ofCalls) {
    if (!range.matches()) {
      return;
    }
    fileId = range.group(2) == null ? fileId : range.group(2);
    Source file = files.get(fileId);
    int first = Integer.parseInt(range.group(1));
    int start = Integer.parseInt(range.group(4));
    int step = range.group(5) == null ? 1 : Integer.parseInt(range.group(5));
    long end = Math.min(LAST_LINE + 1, start + step * (range.group(3) == null ? 1 : Long.parseLong(range.group(3))));
    for (int line = start; file != null && line < end; line++) {
      // Old versions of Kotlin count a call's line up with the lines that replace it.
      int written = ofCalls ? first : first + (line - start) / step;
      (ofCalls ? calls : lines).putIfAbsent(line, new Source(file.className(), file.file(), written));
    }
  }
}

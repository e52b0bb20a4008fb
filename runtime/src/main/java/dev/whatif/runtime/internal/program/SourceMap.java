package dev.whatif.runtime.internal.program;

import dev.whatif.profile.Source;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells where each line of one class is written. Immutable. */
public final class SourceMap {
  /** Kotlin puts instructions that belong to no line into a file that does not exist. */
  private static final String KOTLIN_FILLER = "kotlin.jvm.internal.FakeKt";

  private final String className;
  private final String file;
  /** The lines that are not written where the class file says. */
  private final Map<Integer, Source> moved;
  private final Map<Integer, Integer> chargedLines;

  private SourceMap(String className, String file, Map<Integer, Source> moved, Map<Integer, Integer> chargedLines) {
    this.className = className;
    this.file = file;
    this.moved = moved;
    this.chargedLines = chargedLines;
  }

  /** For a class whose lines are all where it says. */
  public static SourceMap of(String className, @Nullable String sourceFile) {
    return new SourceMap(className, sourceFile == null ? "" : sourceFile, Map.of(), Map.of());
  }

  /**
   * For a class with an SMAP.
   *
   * @param canBeTarget inlined code that cannot is part of the line that calls it, as it would be without inlining
   */
  public static SourceMap of(String className, @Nullable String sourceFile, String text, Predicate<Source> canBeTarget) {
    Smap smap = Smap.parse(className, text);
    Map<Integer, Source> moved = new HashMap<>();
    // An inlined lambda's class has the caller's own lines under other numbers too.
    Map<String, Integer> renumbered = new HashMap<>();
    for (Map.Entry<Integer, Source> entry : smap.lines.entrySet()) {
      Source source = entry.getValue();
      Source call = smap.calls.get(entry.getKey());
      if (source.line() == entry.getKey() && source.fileName().equals(sourceFile)) {
        continue;
      }
      if (call == null) {
        moved.put(entry.getKey(), source);
        renumbered.put(textOf(source), entry.getKey());
      } else {
        moved.put(entry.getKey(), new Source(source.className(), source.file(), source.line(), textOf(call)));
      }
    }
    Map<Integer, Integer> chargedLines = new HashMap<>();
    for (Map.Entry<Integer, Source> entry : moved.entrySet()) {
      Source call = smap.calls.get(entry.getKey());
      if (entry.getValue().className().equals(KOTLIN_FILLER)) {
        chargedLines.put(entry.getKey(), 0);
      } else if (call != null && !canBeTarget.test(entry.getValue())) {
        int own = call.fileName().equals(sourceFile) ? call.line() : entry.getKey();
        chargedLines.put(entry.getKey(), renumbered.getOrDefault(textOf(call), own));
      }
    }
    String file = sourceFile == null ? "" : smap.paths.getOrDefault(sourceFile, sourceFile);
    return new SourceMap(className, file, moved, chargedLines);
  }

  /** A compiler may put a whole path where a file's name belongs, and profiles are shared. */
  public static String withoutFolders(String file) {
    return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  }

  private static String textOf(Source source) {
    return source.fileName() + ":" + source.line();
  }

  /** Takes a line of the class file, or 0 for a whole method. */
  public Source sourceOf(int line) {
    Source source = moved.get(line);
    return source != null ? source : new Source(className, file, line);
  }

  /** The line of the class file whose time includes this one's: mostly itself, and 0 if there is none. */
  public int chargedLine(int line) {
    return chargedLines.getOrDefault(line, line);
  }

  /** The lines that the compiler copied into the class. */
  public Collection<Source> copies() {
    return moved.values();
  }
}

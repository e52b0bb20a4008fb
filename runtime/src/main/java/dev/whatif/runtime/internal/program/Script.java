package dev.whatif.runtime.internal.program;

import dev.whatif.profile.Source;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a language's launcher was asked to compile and run. The main class is then the language's, not the program's.
 *
 * @param name the namespace or the file's name; null for an expression or a prompt
 * @param code the file, and what the launcher adds to the class path
 */
public record Script(@Nullable String name, @Nullable String mainPackage, List<File> code) {
  private static final String CLOJURE = "clojure.main";
  private static final List<String> GROOVY =
      List.of("groovy.ui.GroovyMain", "groovy.lang.GroovyShell", "org.codehaus.groovy.tools.GroovyStarter");
  private static final List<String> CLASS_PATH_OPTIONS = List.of("-cp", "-classpath", "--classpath");
  private static final List<String> GROOVY_OPTIONS_WITH_VALUE = List.of("--main", "--conf", "--configscript", "-c", "--encoding",
      "-b", "--basescript", "-D", "--define", "--disableopt");
  private static final String NAMESPACE = "(?m)^\\s*\\(ns\\s+(?:\\^(?:\\{[^}]*}|\\S+)\\s+)*([^\\s()]+)";
  private static final String PACKAGE = "(?mU)^\\s*package\\s+([\\w.$]+)";
  /** Clojure's code goes here unless it declares a namespace. */
  private static final String DEFAULT_NAMESPACE = "user";

  /** Whether a file of this name is in a language that is compiled as the program runs. */
  public static boolean isOne(String fileName) {
    return Source.SCRIPT_ENDINGS.contains(fileName.substring(Math.max(0, fileName.lastIndexOf('.'))));
  }

  /** Null unless the main class is such a launcher. */
  static @Nullable Script launchedBy(String mainClass, String command) {
    List<String> words = List.of(command.split(" ", -1));
    return mainClass.equals(CLOJURE) ? ofClojure(words) : GROOVY.contains(mainClass) ? ofGroovy(words) : null;
  }

  /** Stops at the first word that is none of the launcher's options, since the rest are the program's and may be secret. */
  private static Script ofClojure(List<String> words) {
    Script found = new Script(null, DEFAULT_NAMESPACE, List.of());
    int next = 1;
    while (next < words.size()) {
      String option = next + 1 < words.size() ? words.get(next) : "";
      switch (option) {
        case "-m", "--main" -> {
          return new Script(words.get(next + 1), packageOf(words.get(next + 1)), List.of());
        }
        case "-e", "--eval" -> next = endOfForm(words, next + 1);
        case "--report" -> next += 2;
        case "-i", "--init" -> {
          found = ofClojureFile(fileAt(words, next + 1), found);
          next = endOfPaths(words, next + 1);
        }
        default -> {
          return ofClojureFile(fileAt(words, next), found);
        }
      }
    }
    return found;
  }

  private static Script ofClojureFile(@Nullable File file, Script otherwise) {
    return file == null ? otherwise
        : new Script(file.getName(), packageOf(Program.declaredPackage(file, NAMESPACE)), List.of(file));
  }

  private static int endOfForm(List<String> words, int first) {
    int end = first;
    int depth = 0;
    do {
      String word = words.get(end++);
      depth += word.replace(")", "").length() - word.replace("(", "").length();
    } while (depth > 0 && end < words.size());
    return end;
  }

  /** Clojure's own namespaces, such as the one behind {@code clojure -X}, only start the user's. */
  private static String packageOf(@Nullable String namespace) {
    return namespace == null || namespace.isEmpty() || Names.isWithin(namespace, "clojure") ? DEFAULT_NAMESPACE
        : namespace.replace('-', '_');
  }

  private static Script ofGroovy(List<String> words) {
    List<File> code = new ArrayList<>();
    int next = 1;
    while (next + 1 < words.size() && words.get(next).startsWith("-") && !words.get(next).startsWith("-e")) {
      String option = words.get(next++);
      boolean isClassPath = CLASS_PATH_OPTIONS.contains(option);
      int end = isClassPath || GROOVY_OPTIONS_WITH_VALUE.contains(option) ? endOfPaths(words, next) : next;
      if (isClassPath) {
        code.addAll(Program.entriesOf(String.join(" ", words.subList(next, end))));
      }
      next = end;
    }
    File file = fileAt(words, next);
    if (file == null) {
      return new Script(null, "", code);
    }
    code.add(file);
    return new Script(file.getName(), Program.declaredPackage(file, PACKAGE), code);
  }

  /** The command joins its arguments with spaces, so a path may go on in later words. */
  private static @Nullable File fileAt(List<String> words, int first) {
    for (int end = first + 1; end <= words.size(); end++) {
      File file = new File(String.join(" ", words.subList(first, end))).getAbsoluteFile();
      if (file.isFile()) {
        return file;
      }
    }
    return null;
  }

  /** Where an option's value ends: after the fewest words that are a list of existing paths, or else after one. */
  private static int endOfPaths(List<String> words, int first) {
    for (int end = first + 1; end <= words.size(); end++) {
      if (Program.entriesOf(String.join(" ", words.subList(first, end))).stream().allMatch(File::exists)) {
        return end;
      }
    }
    return first + 1;
  }
}

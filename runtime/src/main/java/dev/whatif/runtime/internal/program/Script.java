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

  private static Script ofClojure(List<String> words) {
    Script found = new Script(null, DEFAULT_NAMESPACE, List.of());
    for (int i = 1; i < words.size(); i++) {
      String option = words.get(i - 1);
      if (option.equals("-m") || option.equals("--main")) {
        return new Script(words.get(i), packageOf(words.get(i)), List.of());
      }
      File file = fileEndingAt(words, i);
      if (file != null) {
        found = new Script(file.getName(), packageOf(Program.declaredPackage(file, NAMESPACE)), List.of(file));
        if (!option.equals("-i") && !option.equals("--init")) {
          break;
        }
      }
    }
    return found;
  }

  /** Clojure's own namespaces, such as the one behind {@code clojure -X}, only start the user's. */
  private static String packageOf(@Nullable String namespace) {
    return namespace == null || namespace.isEmpty() || Names.isWithin(namespace, "clojure") ? DEFAULT_NAMESPACE
        : namespace.replace('-', '_');
  }

  private static Script ofGroovy(List<String> words) {
    List<File> code = new ArrayList<>();
    for (int i = 1; i < words.size(); i++) {
      File file = fileEndingAt(words, i);
      if (file != null) {
        code.add(file);
        return new Script(file.getName(), Program.declaredPackage(file, PACKAGE), code);
      }
      if (List.of("-cp", "-classpath", "--classpath").contains(words.get(i - 1))) {
        code.addAll(Program.entriesOf(words.get(i)));
      }
    }
    return new Script(null, "", code);
  }

  /** The command joins its arguments with spaces, so a path may begin at any earlier word. */
  private static @Nullable File fileEndingAt(List<String> words, int last) {
    for (String ending : ENDINGS) {
      for (int first = 1; first <= last && words.get(last).endsWith(ending); first++) {
        File file = new File(String.join(" ", words.subList(first, last + 1))).getAbsoluteFile();
        if (file.isFile()) {
          return file;
        }
      }
    }
    return null;
  }
}

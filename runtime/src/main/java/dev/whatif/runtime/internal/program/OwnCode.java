package dev.whatif.runtime.internal.program;

import dev.whatif.profile.Source;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The default scope: the classes and scripts in class path folders, and the root package of the main class, script or tests. */
final class OwnCode {
  /** Where build tools move the libraries that they copy into a jar. */
  private static final String[] RELOCATED = {".shaded.", ".shadow.", ".relocated.", ".repackaged.", ".thirdparty."};
  /** Before version 4, Groovy calls the JDK through classes such as {@code java_util_List$add} in the default package. */
  private static final String GROOVY_STUBS = "java_";
  private static final int MAX_DEPTH = 12;
  /** Bounds the memory when a program generates classes without end. */
  private static final int MAX_REMEMBERED = 20_000;

  /** What the folders have of a package. The types that a Clojure file defines are in a package of the file's name. */
  private enum Presence { NONE, FOLDER, SCRIPT }

  private final @Nullable String root;
  private final List<File> folders;
  /** Spares the classes of libraries a look at the disk. */
  private final Map<String, Presence> packages = new ConcurrentHashMap<>();
  /** Each class is asked about again for every class that calls it. */
  private final Map<String, Boolean> classes = new ConcurrentHashMap<>();

  OwnCode(Program program) {
    String mainPackage = program.mainPackage();
    folders = program.folders();
    root = program.role() == Role.TEST_RUNNER ? rootOfTests(folders) : mainPackage == null ? null : Names.rootOf(mainPackage);
  }

  /** Tests come first on the class path. The code that they test may be in jars, as under Failsafe or in another module. */
  private static @Nullable String rootOfTests(List<File> folders) {
    for (File folder : folders) {
      String common = commonPackage(folder);
      String root = Names.rootOf(common);
      // One more part would lengthen a root that is only a domain, such as org or org.apache.
      if (!root.isEmpty() && root.equals(Names.rootOf(common.concat(".more")))) {
        return root;
      }
    }
    return null;
  }

  /** The package that holds all of the folder's classes. Empty if it has none. */
  private static String commonPackage(File folder) {
    File only = null;
    File[] files = folder.listFiles();
    for (File file : files == null ? new File[0] : files) {
      if (!file.getName().equals("module-info.class") && holdsClasses(file, MAX_DEPTH)) {
        if (only != null || file.isFile()) {
          return "";
        }
        only = file;
      }
    }
    String below = only == null ? "" : commonPackage(only);
    return only == null ? "" : below.isEmpty() ? only.getName() : only.getName() + '.' + below;
  }

  private static boolean holdsClasses(File file, int depth) {
    File[] files = depth == 0 || file.getName().contains("-") ? null : file.listFiles();
    for (File inner : files == null ? new File[0] : files) {
      if (holdsClasses(inner, depth - 1)) {
        return true;
      }
    }
    return file.getName().endsWith(".class");
  }

  boolean contains(String className) {
    String packageName = Names.packageOf(className);
    return !Names.isInJdk(className) && (isUnderRoot(className, packageName) || isInFolder(className, packageName));
  }

  private boolean isUnderRoot(String className, String packageName) {
    // A Clojure namespace's functions are named as if nested in a class of that name.
    if (root == null || !(Names.isWithin(packageName, root) || Names.isWithin(className, root))
        || className.startsWith(GROOVY_STUBS)) {
      return false;
    }
    for (String marker : RELOCATED) {
      if (className.indexOf(marker, root.length()) >= 0) {
        return false;
      }
    }
    return true;
  }

  private boolean isInFolder(String className, String packageName) {
    Presence presence = packages.get(packageName);
    if (presence == null) {
      String path = packageName.replace('.', '/');
      presence = hasScript(path) ? Presence.SCRIPT : exists(path) ? Presence.FOLDER : Presence.NONE;
      packages.put(packageName, presence);
    }
    if (presence != Presence.FOLDER) {
      return presence == Presence.SCRIPT;
    }
    Boolean known = classes.get(className);
    if (known == null) {
      known = hasFile(className);
      if (classes.size() < MAX_REMEMBERED) {
        classes.put(className, known);
      }
    }
    return known;
  }

  private boolean hasFile(String className) {
    String path = className.replace('.', '/');
    int nested = path.indexOf('$');
    return exists(path.concat(".class")) || hasScript(nested < 0 ? path : path.substring(0, nested));
  }

  private boolean hasScript(String pathWithoutEnding) {
    for (String ending : Source.SCRIPT_ENDINGS) {
      if (exists(pathWithoutEnding.concat(ending))) {
        return true;
      }
    }
    return false;
  }

  private boolean exists(String path) {
    for (int i = 0; i < folders.size(); i++) {
      if (new File(folders.get(i), path).exists()) {
        return true;
      }
    }
    return false;
  }

  List<String> describe() {
    List<String> parts = new ArrayList<>();
    if (root != null) {
      parts.add(root.isEmpty() ? "the default package" : root);
    }
    if (!folders.isEmpty()) {
      parts.add("classes in class path folders");
    }
    return parts;
  }
}

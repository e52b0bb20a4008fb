package dev.whatif.runtime.internal.program;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The default scope: the classes in class path folders, and those under the root package of the main class or the tests. */
final class OwnCode {
  /** Where build tools move the libraries that they copy into a jar. */
  private static final String[] RELOCATED = {".shaded.", ".shadow.", ".relocated.", ".repackaged.", ".thirdparty."};
  private static final int MAX_DEPTH = 12;

  private final @Nullable String root;
  private final List<File> folders;
  /** Spares the classes of libraries a look at the disk. */
  private final Map<String, Boolean> packageIsInFolder = new ConcurrentHashMap<>();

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
    if (root == null || !Names.isWithin(packageName, root)) {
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
    Boolean present = packageIsInFolder.get(packageName);
    if (present == null) {
      present = exists(packageName.replace('.', '/'));
      packageIsInFolder.put(packageName, present);
    }
    return present && exists(className.replace('.', '/').concat(".class"));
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

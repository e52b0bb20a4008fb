package dev.whatif.runtime.internal.program;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The default scope: the classes in class path folders, and those under the main class's root package. */
final class OwnCode {
  /** Where build tools move the libraries that they copy into a jar. */
  private static final String[] RELOCATED = {".shaded.", ".shadow.", ".relocated.", ".repackaged.", ".thirdparty."};

  private final @Nullable String root;
  private final List<File> folders;
  /** Spares the classes of libraries a look at the disk. */
  private final Map<String, Boolean> packageIsInFolder = new ConcurrentHashMap<>();

  OwnCode(Program program) {
    String mainPackage = program.mainPackage();
    root = mainPackage == null ? null : Names.rootOf(mainPackage);
    folders = program.folders();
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

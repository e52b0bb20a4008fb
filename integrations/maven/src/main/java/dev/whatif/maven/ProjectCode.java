package dev.whatif.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a project's source folders say of its classes, also before they are compiled. */
record ProjectCode(List<Path> roots) {
  private static final Pattern PACKAGE = Pattern.compile("(?mU)^[\\uFEFF\\h]*package\\s+([\\w.$]+)");
  private static final Pattern MAIN = Pattern.compile("(?m)^\\h*(?:(?:public|static|final)\\h+){0,3}void\\s+main\\s*\\(");

  /**
   * The fewest packages that cover the code, and each class of the default package. Empty unless all of it is Java, so that
   * the agent takes the class path's folders.
   */
  List<String> packages() throws IOException {
    Set<String> names = new TreeSet<>();
    Set<Path> folders = new HashSet<>();
    for (Path root : roots) {
      if (Stream.of("kotlin", "scala", "groovy").anyMatch(language -> Files.exists(root.resolveSibling(language)))) {
        return List.of();
      }
      for (Path file : javaFiles(root)) {
        if (folders.add(file.getParent()) || root.equals(file.getParent())) {
          String name = packageOf(read(file));
          names.add(name.isEmpty() ? simpleName(file) : name);
        }
      }
    }
    return names.stream().filter(name -> !isCovered(name, names)).toList();
  }

  private static boolean isCovered(String name, Set<String> names) {
    int dot = name.lastIndexOf('.');
    return dot > 0 && (names.contains(name.substring(0, dot)) || isCovered(name.substring(0, dot), names));
  }

  List<String> mainClasses() throws IOException {
    List<String> names = new ArrayList<>();
    for (Path root : roots) {
      for (Path file : javaFiles(root)) {
        String text = read(file);
        if (MAIN.matcher(text).find()) {
          names.add((packageOf(text).isEmpty() ? "" : packageOf(text) + ".") + simpleName(file));
        }
      }
    }
    return names;
  }

  private static List<Path> javaFiles(Path root) throws IOException {
    try (Stream<Path> files = Files.isDirectory(root) ? Files.walk(root) : Stream.empty()) {
      // The hyphen is that of module-info and package-info.
      return files.filter(file -> file.getFileName().toString().matches("[^-.]+\\.java")).sorted().toList();
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static String packageOf(String text) {
    Matcher declaration = PACKAGE.matcher(text);
    return declaration.find() ? declaration.group(1) : "";
  }

  private static String simpleName(Path file) {
    return file.getFileName().toString().replace(".java", "");
  }
}

package dev.whatif.report;

import dev.whatif.profile.Target;
import dev.whatif.report.internal.Words;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Finds the text of a line in source trees. */
public final class Sources {
  private static final int MAX_ENTRIES = 20_000;
  private static final int MAX_DEPTH = 6;
  private static final long MAX_FILE_BYTES = 4 << 20;

  private final List<Path> roots;
  private final List<File> folders = new ArrayList<>();

  private Sources(List<Path> roots) {
    this.roots = List.copyOf(roots);
  }

  /** Looks for package folders in these folders and a few levels below them, nearest first. Nothing is read until asked. */
  public static Sources under(List<Path> roots) {
    return new Sources(roots);
  }

  /** The target's line without its indentation, if it is a line and its file is found. */
  public Optional<String> line(Target target, @Nullable String sourceFile) {
    String packageName = target.className().substring(0, target.className().lastIndexOf('.') + 1);
    String fileName = Words.fileName(target, sourceFile);
    // Profiles are shared, so a name in one must not lead out of the source tree.
    if (!target.isLine() || !fileName.matches("[^/\\\\:]+\\.(java|kt|scala|groovy|clj)") || packageName.contains("\\")) {
      return Optional.empty();
    }
    String relative = packageName.replace('.', '/') + fileName;
    for (File folder : folders()) {
      File file = new File(folder, relative);
      if (file.isFile() && file.length() <= MAX_FILE_BYTES) {
        return read(file, target.line());
      }
    }
    return Optional.empty();
  }

  private static Optional<String> read(File file, int line) {
    try {
      String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
      return text.lines().skip(line - 1L).findFirst().map(String::strip).filter(found -> !found.isEmpty());
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private List<File> folders() {
    if (folders.isEmpty()) {
      roots.forEach(root -> search(root.toAbsolutePath().toFile()));
    }
    return folders;
  }

  /** Breadth first, so that the limit cuts off the least likely places. */
  private void search(File root) {
    record Visit(File folder, int depth) {}
    Queue<Visit> queue = new ArrayDeque<>(List.of(new Visit(root, 0)));
    int entries = 0;
    for (Visit visit = queue.poll(); visit != null; visit = queue.poll()) {
      folders.add(visit.folder);
      String[] names = visit.depth < MAX_DEPTH && entries < MAX_ENTRIES ? visit.folder.list() : null;
      if (names != null) {
        Arrays.sort(names);
        for (String name : names) {
          File child = new File(visit.folder, name);
          if (entries++ < MAX_ENTRIES && !name.startsWith(".") && !name.equals("node_modules") && child.isDirectory()) {
            queue.add(new Visit(child, visit.depth + 1));
          }
        }
      }
    }
  }
}

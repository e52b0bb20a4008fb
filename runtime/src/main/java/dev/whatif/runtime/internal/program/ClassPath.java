package dev.whatif.runtime.internal.program;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Reads jars' manifests as the JVM does, which passes over whatever it cannot read. */
final class ClassPath {
  private ClassPath() {}

  /** The entries, and what their manifests add to the class path. */
  static Set<File> withReferences(List<File> entries) {
    Set<File> all = new LinkedHashSet<>();
    for (File entry : entries) {
      all.addAll(withReferencesOf(entry));
    }
    return all;
  }

  static List<File> withReferencesOf(File entry) {
    List<File> all = new ArrayList<>(List.of(entry));
    String references = entry.isFile() ? manifest(entry).getValue(Attributes.Name.CLASS_PATH) : null;
    StringTokenizer urls = new StringTokenizer(references == null ? "" : references);
    while (urls.hasMoreTokens()) {
      try {
        all.add(new File(entry.toURI().resolve(URI.create(urls.nextToken()))));
      } catch (IllegalArgumentException notAFile) {
        // Holds no classes to look at.
      }
    }
    return all;
  }

  static Attributes manifest(File file) {
    try (JarFile jar = new JarFile(file, false)) {
      Manifest manifest = jar.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException notAJar) {
      return new Attributes();
    }
  }
}

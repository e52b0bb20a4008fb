package dev.whatif.samples;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

/** A local Maven repository made of links: {@code dev.whatif} leads to this build, and all else to the user's repository. */
final class PrivateRepository {
  private PrivateRepository() {}

  /** The repository lasts as long as this JVM. It is not in a test's own folder, where JUnit would warn of each link. */
  static Path create(Path users, Path checkout) throws IOException {
    Path repository = Files.createTempDirectory("whatif-repository");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(repository)));
    linkAllBut("dev", users, repository);
    linkAllBut("whatif", Files.createDirectories(users.resolve("dev")), repository.resolve("dev"));
    linkModules(checkout, repository.resolve("dev/whatif"));
    return repository;
  }

  /** The walk follows no link. */
  private static void delete(Path repository) {
    try (Stream<Path> files = Files.walk(repository)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(from, entry -> !entry.endsWith(name))) {
      for (Path entry : entries) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  private static void linkModules(Path module, Path group) throws IOException {
    Path pom = module.resolve("pom.xml");
    String artifact = query(pom, "/*/*[local-name()='artifactId']");
    String version = query(pom, "(/*/* | /*/*[local-name()='parent']/*)[local-name()='version']");
    Path folder = Files.createDirectories(group.resolve(artifact).resolve(version));
    Files.createSymbolicLink(folder.resolve(artifact + "-" + version + ".pom"), pom);
    Path jar = module.resolve("target").resolve(artifact + ".jar");
    if (Files.exists(jar)) {
      Files.createSymbolicLink(folder.resolve(artifact + "-" + version + ".jar"), jar);
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(module, child -> Files.exists(child.resolve("pom.xml")))) {
      for (Path child : children) {
        linkModules(child, group);
      }
    }
  }

  private static String query(Path pom, String path) throws IOException {
    try {
      return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(pom.toUri().toString()));
    } catch (XPathExpressionException e) {
      throw new IOException("Cannot read " + pom, e);
    }
  }
}

package dev.whatif.benchmarks;

import dev.whatif.benchmarks.programs.H2Documents;
import dev.whatif.benchmarks.programs.H2Queries;
import dev.whatif.benchmarks.programs.LuceneIndexing;
import java.nio.file.Path;
import java.util.Locale;

/** The real programs. */
enum Library {
  H2(H2Queries.class, "H2Queries#transaction", "org.h2",
      ".*\\.(ValueVarcharIgnoreCase#.*|ValueVarchar#get|ValueStringBase#(hashCode|equals)|CompareMode#compareString)"),
  DOCUMENTS(H2Documents.class, "H2Documents#search", "org.h2", ".*\\.(CompressDeflate|CompressNo)#.*"),
  LUCENE(LuceneIndexing.class, "org.apache.lucene.index.IndexWriter#addDocument", "org.apache.lucene",
      ".*\\.(DeflateWithPresetDict|LZ4).*");

  final Class<?> main;
  final String progress;
  final String scope;
  /** Matches, as {@code class#method}, the code that the setting changes: the slow line and what replaces it. */
  final String changedCode;

  Library(Class<?> main, String progress, String scope, String changedCode) {
    this.main = main;
    this.progress = progress;
    this.scope = scope;
    this.changedCode = changedCode;
  }

  Jvm plain(int seconds, String setting) {
    return Jvm.of(main, seconds, setting);
  }

  Jvm profiled(int seconds, String setting, Path profile, String options) {
    return plain(seconds, setting).withAgent(profile, "progress=" + progress + ",scope=" + scope + "," + options);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

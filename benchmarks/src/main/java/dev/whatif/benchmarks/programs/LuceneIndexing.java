package dev.whatif.benchmarks.programs;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;

/**
 * Indexes generated text into small segments in memory, with no merges. The slow setting stores fields with
 * {@code BEST_COMPRESSION} and the fast one with {@code BEST_SPEED}.
 */
public final class LuceneIndexing {
  private static final int VOCABULARY = 2000;
  private static final int TEXTS = 4000;
  private static final int WORDS_A_TEXT = 100;
  private static final int DOCUMENTS_A_SEGMENT = 250;
  private static final int DOCUMENTS_KEPT = 10_000;

  private final IndexWriter writer;
  private final String[] texts = texts();

  private LuceneIndexing(boolean slow) throws IOException {
    writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(new StandardAnalyzer())
        .setCodec(new Lucene912Codec(slow ? Lucene912Codec.Mode.BEST_COMPRESSION : Lucene912Codec.Mode.BEST_SPEED))
        .setMergePolicy(NoMergePolicy.INSTANCE)
        .setMaxBufferedDocs(DOCUMENTS_A_SEGMENT));
  }

  public static void main(String[] args) throws Exception {
    Workload.run(args, slow -> new LuceneIndexing(slow)::indexer);
  }

  private Workload.Step indexer(int thread) {
    SplittableRandom random = new SplittableRandom(thread);
    int[] added = {0};
    return () -> {
      Document document = new Document();
      document.add(new StringField("id", thread + "-" + ++added[0], Field.Store.YES));
      document.add(new LongPoint("time", random.nextLong(1L << 40)));
      document.add(new TextField("body", texts[random.nextInt(TEXTS)], Field.Store.YES));
      writer.addDocument(document);
      if (thread == 0 && added[0] % DOCUMENTS_KEPT == 0) {
        writer.deleteAll();
      }
    };
  }

  /** Words are drawn by Zipf's law, as in real prose. */
  private static String[] texts() {
    SplittableRandom random = new SplittableRandom(1);
    String[] words = Stream.generate(() -> random.ints(random.nextInt(2, 10), 'a', 'z' + 1).mapToObj(Character::toString)
        .collect(Collectors.joining())).limit(VOCABULARY).toArray(String[]::new);
    return Stream.generate(() -> random.doubles(WORDS_A_TEXT).mapToObj(u -> words[(int) Math.pow(VOCABULARY, u) - 1])
        .collect(Collectors.joining(" "))).limit(TEXTS).toArray(String[]::new);
  }
}

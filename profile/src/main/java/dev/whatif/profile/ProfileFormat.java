package dev.whatif.profile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;

/** What the reader and the writer of profiles agree on. */
final class ProfileFormat {
  static final String NAME = "whatif-profile";
  /** Rises only when an older reader would misread a file. A new field that it may skip needs no new version. */
  static final int VERSION = 1;
  static final String HEADER = "{\"type\":\"" + NAME + "\",\"version\":" + VERSION + "}\n";
  static final JsonFactory JSON = JsonFactory.builder()
      .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(Limits.MAX_NESTING).maxNameLength(256).build())
      .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
      .disable(JsonFactory.Feature.CHARSET_DETECTION)
      .build();

  private ProfileFormat() {}
}

package dev.whatif.benchmarks.programs;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Searches documents in an in-memory H2 table. The slow layout stores them deflated, and the fast one as they are. */
public final class H2Documents {
  private static final int DOCUMENTS = 100;
  private static final int WORDS = 5000;

  private final PreparedStatement search;
  private final SplittableRandom random;

  private H2Documents(Connection connection, int seed) throws SQLException {
    search = connection.prepareStatement(
        "SELECT REGEXP_LIKE(UTF8TOSTRING(EXPAND(body)), 'timeout|refused', 'i') FROM document WHERE id = ?");
    random = new SplittableRandom(seed);
  }

  public static void main(String[] args) throws Exception {
    Workload.run(args, H2Documents::open);
  }

  private static Workload.Setting open(boolean slow) throws SQLException {
    String url = "jdbc:h2:mem:" + slow + ";DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE";
    try (Connection setup = DriverManager.getConnection(url); Statement statement = setup.createStatement()) {
      statement.execute("CREATE TABLE document(id INT PRIMARY KEY, body VARBINARY)");
      try (PreparedStatement insert = setup.prepareStatement("INSERT INTO document VALUES (?, COMPRESS(STRINGTOUTF8(?), ?))")) {
        for (int id = 0; id < DOCUMENTS; id++) {
          insert.setInt(1, id);
          insert.setString(2, new SplittableRandom(id).ints(WORDS, 0, 2000)
              .mapToObj(word -> Integer.toString(word * 7919, Character.MAX_RADIX)).collect(Collectors.joining(" ")));
          insert.setString(3, slow ? "DEFLATE" : "NO");
          insert.executeUpdate();
        }
      }
    }
    return thread -> new H2Documents(DriverManager.getConnection(url), thread)::search;
  }

  private void search() throws SQLException {
    search.setInt(1, random.nextInt(DOCUMENTS));
    try (ResultSet rows = search.executeQuery()) {
      if (!rows.next()) {
        throw new SQLException("no answer to " + search);
      }
    }
  }
}

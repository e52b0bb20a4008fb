package dev.whatif.benchmarks.programs;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Looks up, sums and updates rows of an in-memory H2 table whose keys are long paths. The slow setting is
 * {@code IGNORECASE=TRUE}, under which H2 turns each key into upper case to hash it.
 */
public final class H2Queries {
  private static final int OBJECTS = 10_000;
  private static final int OWNERS = 1000;
  private static final String SUFFIX = "/storage.eu-central.example.com/tenants/3f2b8c1e-7a54-4d09-b6e3-91c0d2a7f845"
      + "/projects/customer-analytics/datasets/clickstream/year=2026/month=12/part-0000.csv";
  private static final String[] PATHS = IntStream.range(0, OBJECTS).mapToObj(i -> i + SUFFIX).toArray(String[]::new);

  private final PreparedStatement lookUp;
  private final PreparedStatement sum;
  private final PreparedStatement update;
  private final SplittableRandom random;

  private H2Queries(Connection connection, int seed) throws SQLException {
    lookUp = connection.prepareStatement("SELECT bytes FROM object WHERE path = ?");
    sum = connection.prepareStatement("SELECT SUM(bytes) FROM object WHERE owner = ?");
    update = connection.prepareStatement("UPDATE object SET bytes = bytes + 1 WHERE id = ?");
    random = new SplittableRandom(seed);
  }

  public static void main(String[] args) throws Exception {
    Workload.run(args, H2Queries::open);
  }

  private static Workload.Setting open(boolean slow) throws SQLException {
    String url = "jdbc:h2:mem:" + slow + ";DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=60000;IGNORECASE=" + slow;
    try (Connection setup = DriverManager.getConnection(url); Statement statement = setup.createStatement()) {
      statement.execute("CREATE TABLE object(id INT PRIMARY KEY, path VARCHAR(200), owner INT, bytes BIGINT) AS SELECT x,"
          + " x || '" + SUFFIX + "', MOD(x, " + OWNERS + "), x FROM SYSTEM_RANGE(0, " + (OBJECTS - 1) + ")");
      statement.execute("CREATE UNIQUE INDEX ON object(path)");
      statement.execute("CREATE INDEX ON object(owner)");
    }
    return thread -> new H2Queries(DriverManager.getConnection(url), thread)::transaction;
  }

  private void transaction() throws SQLException {
    int kind = random.nextInt(10);
    if (kind < 5) {
      lookUp.setString(1, PATHS[random.nextInt(OBJECTS)]);
      read(lookUp);
    } else if (kind < 8) {
      sum.setInt(1, random.nextInt(OWNERS));
      read(sum);
    } else {
      update.setInt(1, random.nextInt(OBJECTS));
      update.executeUpdate();
    }
  }

  private static void read(PreparedStatement query) throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      if (!rows.next() || rows.getLong(1) < 0) {
        throw new SQLException("no answer to " + query);
      }
    }
  }
}

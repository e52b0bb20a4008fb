package dev.whatif.examples;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/**
 * A real library needs no change. Four threads use an in-memory H2 database: 60% look-ups by key, 20% sums over an index
 * and 20% transfers, which update two rows in one transaction.
 *
 * <pre>
 * ./whatif run --progress 'Example6Database#transaction' --scope org.h2 --duration 60s -- \
 *     java -cp examples/target/whatif-examples.jar dev.whatif.examples.Example6Database
 * </pre>
 *
 * <p>The report ranks H2's own lines. The arguments are the seconds to run, the number of threads, and settings to add to
 * the database's URL, such as {@code ;QUERY_CACHE_SIZE=0}.
 */
public final class Example6Database {
  private static final int ACCOUNTS = 20_000;
  private static final int BRANCHES = 1000;
  private static final Harness HARNESS = new Harness();

  private final Connection connection;
  private final SplittableRandom random;

  private Example6Database(String url, long seed) throws SQLException {
    connection = DriverManager.getConnection(url);
    connection.setAutoCommit(false);
    random = new SplittableRandom(seed);
  }

  public static void main(String[] args) throws SQLException, InterruptedException {
    int threads = args.length > 1 ? Integer.parseInt(args[1]) : 4;
    String url = "jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=60000"
        + (args.length > 2 ? args[2] : "");
    try (Connection setup = DriverManager.getConnection(url); Statement statement = setup.createStatement()) {
      statement.execute("CREATE TABLE account(id INT PRIMARY KEY, branch INT, owner VARCHAR(40), balance BIGINT)");
      statement.execute(
          "INSERT INTO account SELECT x, MOD(x, " + BRANCHES + "), 'owner ' || x, 1000 FROM SYSTEM_RANGE(1, " + ACCOUNTS + ")");
      statement.execute("CREATE INDEX ON account(branch)");
    }
    for (int i = 0; i < threads; i++) {
      Harness.repeat("teller-" + i, new Example6Database(url, i)::transaction);
    }
    HARNESS.measure(args, "transactions");
  }

  private void transaction() throws SQLException {
    int kind = random.nextInt(10);
    if (kind < 6) {
      query("SELECT owner, balance FROM account WHERE id = ?", 1 + random.nextInt(ACCOUNTS));
    } else if (kind < 8) {
      query("SELECT COUNT(*), SUM(balance) FROM account WHERE branch = ?", random.nextInt(BRANCHES));
    } else {
      int one = 1 + random.nextInt(ACCOUNTS);
      int other = 1 + random.nextInt(ACCOUNTS);
      int amount = random.nextInt(-100, 101);
      // Locking rows in the order of their keys rules out deadlock.
      deposit(Math.min(one, other), amount);
      deposit(Math.max(one, other), -amount);
    }
    connection.commit();
    HARNESS.countOne();
  }

  private void query(String sql, int key) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, key);
      try (ResultSet rows = statement.executeQuery()) {
        if (!rows.next() || rows.getString(1) == null || rows.getString(2) == null) {
          throw new SQLException("no answer to " + sql + " for " + key);
        }
      }
    }
  }

  private void deposit(int account, int amount) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("UPDATE account SET balance = balance + ? WHERE id = ?")) {
      statement.setInt(1, amount);
      statement.setInt(2, account);
      statement.executeUpdate();
    }
  }
}

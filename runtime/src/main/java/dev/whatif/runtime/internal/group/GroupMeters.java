package dev.whatif.runtime.internal.group;

import dev.whatif.runtime.internal.experiment.JvmMeters;

/** The totals of all members, which compete for the same cores and disturb the same windows. */
final class GroupMeters extends JvmMeters {
  private final Board board;

  GroupMeters(Board board) throws ReflectiveOperationException {
    this.board = board;
  }

  @Override
  public long gcNanos() {
    return board.gcNanos.get();
  }

  @Override
  public long jitNanos() {
    return board.jitNanos.get();
  }

  @Override
  public long cpuNanos() {
    return board.cpuNanos.get();
  }
}

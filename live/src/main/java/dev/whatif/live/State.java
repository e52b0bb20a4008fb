package dev.whatif.live;

import java.util.Locale;

/** Where the agent is in its life. It goes back and forth between active and paused, and otherwise only onwards. */
public enum State {
  /** Hooks are going in; nothing is measured yet. */
  STARTING,
  /** Surveys and experiments run. */
  ACTIVE,
  /** The hooks stay in and count progress, but nothing is sampled or delayed. */
  PAUSED,
  /** The profile is complete, and the hooks do nothing. */
  FINISHED,
  /** Something failed, and the hooks do nothing. */
  DISABLED;

  public boolean isOver() {
    return this == FINISHED || this == DISABLED;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.whatif.runtime.internal.control;

import dev.whatif.live.Variable;
import dev.whatif.profile.BadInputException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Shows the registry in the platform's MBean server. Load it only once something else has started that server. */
final class ControlBean extends StandardMBean implements ControlMXBean {
  private static final String NAME = "dev.whatif:type=Control";

  private final Registry registry;

  private ControlBean(Registry registry) {
    super(ControlMXBean.class, true);
    this.registry = registry;
  }

  static void register(Registry registry) throws JMException {
    ManagementFactory.getPlatformMBeanServer().registerMBean(new ControlBean(registry), new ObjectName(NAME));
  }

  static void unregister() throws JMException {
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(NAME));
    } catch (InstanceNotFoundException alreadyGone) {
      // Some containers clear the server.
    }
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return "The settings and counters of whatif, the causal profiler.";
  }

  @Override
  protected String getDescription(MBeanAttributeInfo attribute) {
    Variable variable =
        Stream.of(Variable.values()).filter(each -> each.attribute().equals(attribute.getName())).findFirst().orElseThrow();
    return variable.help() + " (" + variable.kind() + ")";
  }

  /** A client has none of the agent's classes, so it gets an exception of the JDK's. */
  private void set(Variable variable, String value) {
    try {
      registry.set(List.of(variable.key() + "=" + Objects.requireNonNullElse(value, "")));
    } catch (BadInputException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }

  @Override
  public String getScope() {
    return registry.get(Variable.SCOPE);
  }

  @Override
  public void setScope(String scope) {
    set(Variable.SCOPE, scope);
  }

  @Override
  public String getExclude() {
    return registry.get(Variable.EXCLUDE);
  }

  @Override
  public void setExclude(String exclude) {
    set(Variable.EXCLUDE, exclude);
  }

  @Override
  public String getTarget() {
    return registry.get(Variable.TARGET);
  }

  @Override
  public void setTarget(String target) {
    set(Variable.TARGET, target);
  }

  @Override
  public String getSpeedups() {
    return registry.get(Variable.SPEEDUPS);
  }

  @Override
  public void setSpeedups(String percents) {
    set(Variable.SPEEDUPS, percents);
  }

  @Override
  public double getMaxSlowdown() {
    return Double.parseDouble("0" + registry.get(Variable.MAX_SLOWDOWN));
  }

  @Override
  public void setMaxSlowdown(double percent) {
    set(Variable.MAX_SLOWDOWN, percent == 0 ? "" : String.format(Locale.ROOT, "%.4f", percent));
  }

  @Override
  public boolean isPaused() {
    return Boolean.parseBoolean(registry.get(Variable.PAUSED));
  }

  @Override
  public void setPaused(boolean paused) {
    set(Variable.PAUSED, Boolean.toString(paused));
  }

  @Override
  public String getState() {
    return registry.get(Variable.STATE);
  }

  @Override
  public String getFailure() {
    return registry.get(Variable.FAILURE);
  }

  @Override
  public long getExperiments() {
    return Long.parseLong(registry.get(Variable.EXPERIMENTS));
  }

  @Override
  public long getVisits() {
    return Long.parseLong(registry.get(Variable.VISITS));
  }

  @Override
  public long getDelayInserted() {
    return Long.parseLong(registry.get(Variable.DELAY_INSERTED));
  }

  @Override
  public long getSamplesDropped() {
    return Long.parseLong(registry.get(Variable.SAMPLES_DROPPED));
  }

  @Override
  public void stop() {
    registry.execute(List.of("stop"));
  }
}

package dev.whatif.runtime.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Options;
import dev.whatif.profile.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ContextsTest {
  private static Regions regions(String options) {
    return new Regions(Options.parseAgentArgument(options), (name, kind) -> 0);
  }

  private static boolean admits(String target, Context context) {
    Gates gates = new Gates();
    int probe = 1 + Math.floorMod(target.hashCode(), 1000);
    gates.add(Spec.parseTarget(target).targetIn("Cart", "total"), probe);
    return gates.of(probe).admits(context);
  }

  @Test
  void aRegionHoldsThoseWithinItAndPassesItsAttributesDown() {
    Regions regions = regions("");
    RegionNode checkout = regions.with(regions.enter(null, "checkout"), "tenant", "acme");
    RegionNode tax = regions.enter(regions.with(regions.enter(checkout, "pricing"), "cart", "large"), "pricing/tax");
    Context context = Context.NONE.in(tax).calling(Gates.idOf("Shop#pay"));

    assertThat(tax.path).containsExactly("checkout", "pricing", "tax");
    assertThat(List.of("region:checkout", "region:pricing(cart=large,tenant=acme)", "region:tax(tenant=acme)@Shop#pay",
        "Cart#total@region:/checkout")).allMatch(target -> admits(target, context) && !admits(target, context.excluding()));
    assertThat(List.of("region:/pricing", "region:checkout(cart=large)", "region:pricing(cart=small)", "region:tax@Shop#audit",
        "Cart#total+")).noneMatch(target -> admits(target, context));
  }

  @Test
  void namesPastTheLimitsAreLeftOutButNotThoseOfTheOptions() {
    Regions regions = regions("target=region:late(user=u9999)");
    Set<RegionNode> nodes = new HashSet<>();
    RegionNode first = regions.enter(null, "first");
    for (int i = 0; i < 9999; i++) {
      nodes.add(regions.with(first, "user", "u" + i));
    }
    assertThat(nodes).hasSize(Regions.MAX_VALUES);
    assertThat(regions.with(first, "user", "u5000").ownAttributes).containsEntry("user", Regions.OTHER);
    for (int i = 0; i < 100_000; i++) {
      nodes.add(regions.enter(null, "order-" + i));
      nodes.add(regions.with(regions.with(regions.with(first, "a", "" + i % 30), "b", "" + i / 30 % 30), "k" + i / 900, "v"));
    }

    assertThat(nodes).hasSizeLessThan(Regions.MAX_NODES_FOR_ATTRIBUTES + Regions.MAX_PATHS);
    assertThat(regions.enter(null, "another")).isNull();
    assertThat(regions.with(regions.enter(null, "late"), "user", "u9999").ownAttributes).containsEntry("user", "u9999");
    assertThat(String.join("\n", regions.problems())).contains("Some regions", "Some attributes", "attribute user has more")
        .doesNotContain("matches nothing");
  }

  @Test
  void saysWhatTheProgramHadInPlaceOfARegion() {
    Regions regions = regions("target=region:prizing,progress=region:pricing(cart=big)");
    regions.with(regions.enter(null, "checkout/pricing"), "cart", "large");
    assertThat(regions.problems()).containsExactly(
        "region:pricing(cart=big) matches nothing: that region never had those attributes. It had cart=large.",
        "region:prizing matches nothing: no region has that path. The program entered /checkout, /checkout/pricing.");
  }

  @Test
  void aSampleGetsTheContextOfItsMoment() throws InterruptedException {
    Trails trails = new Trails();
    Trail trail = trails.of(Thread.currentThread());
    List<Context> contexts = List.of(Context.NONE.calling(0), Context.NONE.calling(1), Context.NONE.calling(2));
    List<Long> moments = new ArrayList<>();
    for (Context context : contexts) {
      trail.moveTo(context);
      trails.recording = true;
      Thread.sleep(1);
      moments.add(System.nanoTime());
      Thread.sleep(1);
    }
    assertThat(moments).map(moment -> trail.during(moment, moment)).isEqualTo(contexts);

    for (int i = 0; i < 1_000_000; i++) {
      trail.moveTo(contexts.get(i % 2));
    }
    trail.moveTo(Context.NONE);
    assertThat(trail.during(System.nanoTime(), System.nanoTime())).as("past the log's end").isIn(contexts);
  }

  @Test
  void parcelsWaitInLineForEachTaskAndPoolUpToALimit() {
    Parcels parcels = new Parcels();
    Object task = new Object();
    Parcel first = new Parcel(Context.NONE.calling(0), null);
    Parcel later = new Parcel(Context.NONE.calling(1), null);
    parcels.add(task, "pool", first);
    for (int i = 0; i < Parcels.MAX_WAITING; i++) {
      parcels.add(task, "pool", later);
    }
    assertThat(parcels.hasOverflowed()).isTrue();
    assertThat(parcels.take(task, "other pool", true)).isSameAs(Parcel.EMPTY);
    assertThat(parcels.take(task, "pool", false)).isSameAs(later);
    assertThat(parcels.take(task, "pool", true)).isSameAs(first);
  }

  @Test
  void aSurveyTakesFewStacksHoweverManyTasksThereAreAndThenLetsGoOfThem() {
    Origins origins = new Origins();
    List<Origin> taken = new Random(1).ints(1_000_000).mapToObj(random -> origins.sample(null, random))
        .filter(Objects::nonNull).toList();
    assertThat(taken).hasSizeBetween(1000, 2048);
    assertThat(taken.get(0).stack()).isNotEmpty();
    origins.release();
    assertThat(taken).allMatch(origin -> origin.stack().length == 0);
  }
}

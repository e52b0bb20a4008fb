package dev.whatif.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in headless Chromium. A script that is added to the page works it as a reader would, and prints what it sees. */
class BrowserTest {
  private static final String HOSTILE = "</script><b><!--<script>{{data}}=1+1";
  private static final String HELPERS = """
      const see = (name, value) => document.querySelector('#seen').append(`\\n${name}=${value};`);
      const all = selector => [...document.querySelectorAll(selector)];
      const texts = selector => all(selector).map(node => node.textContent).join('|');
      const set = (id, value) => { all(id)[0].value = value; all(id)[0].dispatchEvent(new Event('input')); };
      const press = key => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
      const drawn = () => new Promise(resume => setTimeout(resume, 100));
      """;

  @TempDir
  Path folder;

  private String open(Path profile, int width, String script) throws Exception {
    Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(each -> Path.of(each, "chromium")).filter(Files::isExecutable).findFirst();
    assumeTrue(chromium.isPresent(), "There is no chromium on the PATH.");
    StringBuilder html = new StringBuilder();
    HtmlReport.write(Profile.read(List.of(profile)), Sources.under(List.of(folder)), html);
    assertThat(html.toString()).doesNotContain("<b>", " src=", "<link");
    html.insert(html.lastIndexOf("</body>"), "<script>(async () => {" + HELPERS + script + "see('done', true);})()</script>");
    html.insert(html.indexOf("<body>") + "<body>".length(), "<xmp id='seen' hidden></xmp>"
        + "<script>onerror = message => document.querySelector('#seen').append('error: ' + message)</script>");
    List<String> command = new ArrayList<>(List.of(chromium.get().toString(), "--headless", "--disable-gpu", "--disable-quic",
        "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--dump-dom",
        "--virtual-time-budget=5000", "--window-size=" + width + ",900", "--user-data-dir=" + folder.resolve("browser"),
        Files.writeString(folder.resolve("report.html"), html).toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Process browser = new ProcessBuilder(command).redirectOutput(folder.resolve("dom").toFile())
        .redirectError(folder.resolve("log").toFile()).start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ended").isTrue();
    } finally {
      browser.descendants().forEach(ProcessHandle::destroyForcibly);
      browser.destroyForcibly();
    }
    String dom = Files.readString(folder.resolve("dom"));
    assertThat(dom).as(Files.readString(folder.resolve("log"))).contains("<xmp");
    String seen = dom.substring(dom.indexOf("<xmp"), dom.indexOf("</xmp>"));
    assertThat(seen).doesNotContain("error: ").contains("done=true");
    return seen;
  }

  @Test
  void showsTheFindingsAndCanBeWorkedOnANarrowScreen() throws Exception {
    Files.writeString(Files.createDirectories(folder.resolve("com/acme")).resolve("Cart.java"),
        "total(cart);\nsum(\"<b>\");" + " // long".repeat(30) + "\n\ntax();");
    Shop shop = new Shop("a", HOSTILE).step("total", 2, 600).step("tax", 4, 400).background("com.acme.log.Log", 9, 3000);
    assertThat(open(shop.write(folder.resolve("p"), 8), 500, """
        const painted = () => { const canvas = all('canvas')[0];
          return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(byte => byte); };
        await drawn();
        see('points', texts('nav .name')); see('markup', all('b').length); see('lead', texts('.lead')); see('painted', painted());
        see('source', texts('pre .current')); see('callers', texts('.caller')); see('surprises', texts('#pairs .tag'));
        see('covered', texts('#coverage strong')); see('marks', all('#timeline rect').length);
        see('overflows', document.documentElement.scrollWidth > innerWidth);
        press('/'); press('ArrowDown'); press('ArrowDown'); document.activeElement.click(); await drawn();
        see('focus', texts('summary:focus .name')); see('charts', all('canvas').length);
        set('#sort', 'ordinary'); see('hottest', texts('summary .name'));
        for (const level of ['method', 'class', 'package']) { set('#group', level); see(level, texts('.group .name')); }
        set('#search', 'TAX'); see('found', texts('summary .name'));
        all('#pairs button')[0].click(); see('revealed', texts('summary:focus .name'));
        const background = getComputedStyle(document.body).backgroundColor;
        all('#theme')[0].click(); see('themed', background !== getComputedStyle(document.body).backgroundColor);
        all('nav button')[1].click(); see('second', texts('.lead strong'));
        """)).contains("points=" + HOSTILE + "|" + HOSTILE + ";", "markup=0;", "painted=true;",
        "lead=If Cart.java:2 were 50% faster: throughput +43%", "source=sum(\"<b>\");", "Cart.java:1 in checkouttotal(cart);",
        "surprises=hot but irrelevant|cold but critical|cold but critical;", "covered=80%;", "marks=32;", "overflows=false;",
        "focus=Cart.java:4;", "charts=2;", "hottest=Log.java:9|Cart.java:2|Cart.java:4;",
        "method=com.acme.log.Log#audit|com.acme.Cart#total|com.acme.Cart#tax;", "class=com.acme.log.Log|com.acme.Cart;",
        "package=com.acme.log|com.acme;", "found=Cart.java:4;", "revealed=Log.java:9;", "themed=true;", "second=latency -30%");
  }

  @Test
  void drawsOnlyWhatIsInSightOfTwoThousandTargets() throws Exception {
    Shop shop = new Shop("a", "done").step("total", 2, 600);
    IntStream.range(1, 2000).forEach(line -> shop.background("com.acme.Log", line, 1));
    assertThat(open(shop.write(folder.resolve("p"), 1), 1280, """
        see('count', texts('#count')); see('charts', all('canvas').length);
        all('#more')[0].click(); see('rows', all('summary').length);
        set('#search', 'log:1999'); see('found', texts('summary .name'));
        """)).contains("count=30 of 2000 targets shown;", "charts=1;", "rows=120;", "found=Log.java:1999;");
  }

  @Test
  void showsSurveysAloneAsAnOrdinaryProfile() throws Exception {
    assertThat(open(new Shop("a", "done").step("total", 2, 600).write(folder.resolve("p"), 0), 1280,
        "see('page', all('main')[0].innerText);"))
        .contains("ordinary profile. Most time goes to Cart.java:2: 80% CPU", "Where the time goes")
        .doesNotContain("Opportunities", "Timeline", "too short", "covered", "no experiment");
  }

  @Test
  void showsRegionsAndSubmitters() throws Exception {
    assertThat(open(ContextReportsTest.shop().write(folder.resolve("p"), 8), 500, """
        see('tree', texts('#regions .branch > :first-child')); see('gains', texts('#regions strong').length > 0);
        see('unreached', texts('#unreached summary .name')); see('overflows', document.documentElement.scrollWidth > innerWidth);
        set('#search', 'Cart.java:2'); all('#rows summary')[0].click(); await drawn(); see('callers', texts('#rows .caller'));
        all('#regions button')[0].click(); see('revealed', texts('summary:focus .name'));
        """)).contains("tree=checkout|pricing|(cart=large);", "gains=true;", "unreached=Cart.java:9;", "overflows=false;",
        "75%Shop.java:7 in pay", "revealed=region:/checkout/pricing;");
  }

  @Test
  void saysWhyThereIsNoAnswer() throws Exception {
    assertThat(open(new Shop("a", "done").write(folder.resolve("p"), 0), 1280, "see('page', all('main')[0].innerText);"))
        .contains("no answer yet", "The run was too short").doesNotContain("Opportunities", "Timeline");
  }
}

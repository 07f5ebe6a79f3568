package io.egret.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The machine's Chromium, without a window. Every step waits until the page lets it succeed. */
final class Browser implements AutoCloseable {
  /** A name that the browser takes to be this machine's, as after DNS rebinding. */
  static final String REBOUND_HOST = "rebound.test";

  private static final Path SCREENSHOTS = Path.of("target/screenshots");
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final int WIDTH = 1440;
  private static final int PHONE_WIDTH = 390;

  final ChromeDriver driver;

  /** A step that fails until the page is ready for it. */
  interface Step {
    void run() throws IOException;
  }

  Browser(Path downloads) throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            // Its sandbox does not run as root, which these tests need to be.
            .addArguments("--headless", "--no-sandbox", "--disable-dev-shm-usage")
            .addArguments(
                "--host-resolver-rules=MAP "
                    + REBOUND_HOST
                    + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    // With both programs named, Selenium downloads nothing.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
    driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "UTC"));
    resize(WIDTH);
    Files.createDirectories(SCREENSHOTS);
  }

  /** Clicks the button, tab or link that has this text or label. */
  void click(String name) throws Exception {
    String named = "[normalize-space()='%s' or @aria-label='%1$s']".formatted(name);
    // An open dialog covers the rest of the page.
    By inReach =
        By.xpath(
            "//*[self::button or self::a or self::summary][ancestor::dialog or not(//dialog)]"
                + named);
    await(() -> clickIfEnabled(driver.findElement(inReach)));
  }

  void clickOn(String selector) throws Exception {
    await(() -> clickIfEnabled(find(selector)));
  }

  /** Types over what the element has. */
  void type(String selector, CharSequence... keys) throws Exception {
    await(
        () -> {
          find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"));
          find(selector).sendKeys(keys);
        });
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  void awaitText(String selector, String... parts) throws Exception {
    await(
        () ->
            assertThat(find(selector).getDomProperty("textContent")).as(selector).contains(parts));
  }

  /** Runs the body of an async function in the page, and gives its result as text. */
  String evaluate(String body) {
    return String.valueOf(
        driver.executeAsyncScript(
            "(async () => {" + body + "})().catch((error) => error.name).then(arguments[0])"));
  }

  void await(Step step) throws Exception {
    Instant end = Instant.now().plus(TIMEOUT);
    while (true) {
      try {
        step.run();
        return;
      } catch (AssertionError
          | ElementNotInteractableException
          | NoSuchElementException
          | StaleElementReferenceException notYet) {
        if (Instant.now().isAfter(end)) {
          save("failure-" + end.getEpochSecond());
          throw new AssertionError(
              "The page at " + driver.getCurrentUrl() + " logged " + errors(), notYet);
        }
        Thread.sleep(50);
      }
    }
  }

  /** Saves the screen in both themes and at a phone's width, which it must fit. */
  void screenshot(String name) throws Exception {
    await(() -> assertThat(count(".loading, [aria-busy=true]")).isZero());
    for (String theme : List.of("dark", "light")) {
      driver.executeCdpCommand(
          "Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
      await(() -> assertThat(count("html[data-theme=" + theme + "]")).isOne());
      save(name + "-" + theme);
    }
    try {
      resize(PHONE_WIDTH);
      save(name + "-phone");
      await(
          () ->
              assertThat(Integer.parseInt(evaluate("return document.documentElement.scrollWidth")))
                  .as(name)
                  .isLessThanOrEqualTo(PHONE_WIDTH));
    } finally {
      resize(WIDTH);
    }
  }

  /** What the page has logged as errors since the last call. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private void save(String name) throws IOException {
    // Charts draw in the frame after a change.
    evaluate("for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)");
    Files.write(SCREENSHOTS.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  private void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  private static void clickIfEnabled(WebElement element) {
    assertThat(element.isEnabled()).as("enabled").isTrue();
    element.click();
  }

  private static File program(String name) {
    return Stream.of(System.getenv("PATH").split(":"))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("These tests need " + name));
  }
}

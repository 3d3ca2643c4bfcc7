package io.windrow.engine.formats.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.formats.ParquetFixtures;
import io.windrow.engine.job.Progress;
import io.windrow.engine.job.RecordedProgress;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HubSourceTest extends ImportTestBase {
    private final MockHub hub = new MockHub();

    @Override
    protected HubSettings hub() {
        return new HubSettings(hub.endpoint(), MockHub.TOKEN, Duration.ofMillis(1), Duration.ofSeconds(2));
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void onlyTheNeededFilesOfOneCommitAreFetchedAndTheTokenStaysWithTheHub() throws IOException {
        add("data/part 10#.parquet", 10);
        add("data/part 2.parquet", 2);
        hub.files.put("README.md", new byte[9]);
        assertThat(imported("hf://lab/renamed@refs/pr/1")).containsExactly("(2, 0)", "(10, 1)");
        assertThat(hub.downloads).containsExactly("data/part 2.parquet null null", "data/part 10#.parquet null null");
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    @Test
    void aBrokenOrSilentConnectionIsResumedWhereItStopped() throws IOException {
        byte[] bytes = add("a.parquet", 1);
        hub.faults.add(exchange -> {
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes, 0, 50);
            exchange.getResponseBody().flush();
            exchange.close();
        });
        hub.faults.add(exchange -> {});
        hub.faults.add(busy("0"));
        assertThat(imported("hf://lab/set")).containsExactly("(1, 0)");
        assertThat(hub.downloads).hasSize(4).endsWith("a.parquet bytes=50- null");
    }

    @Test
    void filesThatWhereOrASavedDatasetRulesOutAreNotDownloaded() throws IOException {
        add("test/day=2/a.parquet", 1);
        add("train/day=1/a.parquet", 2);
        add("train/day=2/a.parquet", 3);
        add("train/day=2/unlisted.parquet", 4);
        hub.files.put(
                "train/day=2/state.json",
                "{\"_data_files\": [{\"filename\": \"a.parquet\"}]}".getBytes(StandardCharsets.UTF_8));
        assertThat(imported("hf://lab/set", Map.of("where", "split = 'train' AND day = 2")))
                .containsExactly("(3, 2, train, 0)");
        assertThat(hub.downloads)
                .map(download -> download.split(" ", -1)[0])
                .containsExactly("train/day=2/state.json", "train/day=2/a.parquet");
    }

    @Test
    void aDownloadThatKeepsAdvancingIsNotGivenUp() throws IOException {
        byte[] bytes = add("a.parquet", 1);
        for (int i = 0; i < 8; i++) {
            int from = 10 * i;
            hub.faults.add(exchange -> {
                exchange.getResponseHeaders()
                        .add("Content-Range", "bytes %d-%d/%d".formatted(from, bytes.length - 1, bytes.length));
                MockHub.send(exchange, 206, Arrays.copyOfRange(bytes, from, from + 10));
            });
        }

        assertThat(imported("hf://lab/set")).containsExactly("(1, 0)");
        assertThat(hub.downloads).hasSize(9).endsWith("a.parquet bytes=80- null");
    }

    @Test
    void endlessRedirectsFailWithoutShowingASignature() throws IOException {
        add("a.parquet", 1);
        hub.faults.addAll(Collections.nCopies(100, exchange -> {
            exchange.getResponseHeaders()
                    .add("Location", exchange.getRequestURI().toString());
            MockHub.send(exchange, 308, new byte[0]);
        }));

        assertThatThrownBy(() -> imported("hf://lab/set"))
                .hasMessageContainingAll("'a.parquet'", "redirects")
                .hasMessageNotContaining("secret");
        assertThat(hub.downloads).containsOnly("a.parquet null null");
    }

    @Test
    void wrongBytesAreFetchedAgain() throws IOException {
        byte[] bytes = add("a.parquet", 1);
        hub.faults.add(exchange -> MockHub.send(exchange, 200, new byte[bytes.length + 1]));
        hub.faults.add(exchange -> MockHub.send(exchange, 200, new byte[bytes.length]));
        assertThat(imported("hf://lab/set")).containsExactly("(1, 0)");
    }

    @Test
    void aHubThatStaysDownFailsTheImportAndLeavesNothing() throws IOException {
        add("a.parquet", 1);
        hub.faults.addAll(Collections.nCopies(20, exchange -> MockHub.send(exchange, 503, new byte[0])));
        assertThatThrownBy(() -> imported("hf://lab/set")).hasMessageContainingAll("'a.parquet'", "503");
        assertThat(hub.downloads).hasSize(6);
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    @Test
    void retryAfterIsObeyedAndTheWaitCanBeCancelled() throws IOException {
        add("a.parquet", 1);
        hub.faults.add(busy("500"));
        progress = new RecordedProgress(15);
        assertThatThrownBy(() -> imported("hf://lab/set")).hasMessageContaining("cancelled");
        assertThat(hub.downloads).hasSize(1);
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    @Test
    void aRateLimitThatResetsInZeroSecondsIsStillWaitedFor() throws IOException {
        add("a.parquet", 1);
        hub.faults.addAll(Collections.nCopies(20, exchange -> {
            exchange.getResponseHeaders().add("RateLimit", "\"resolvers\";r=0;t=0");
            MockHub.send(exchange, 429, new byte[0]);
        }));
        // Each tenth of a second of a wait checks for cancel, so only a client that waits is cancelled here.
        Sources patient =
                sources(new HubSettings(hub.endpoint(), MockHub.TOKEN, Duration.ofHours(1), Duration.ofSeconds(2)));
        try (Source source = patient.open("hf://lab/set@main", new RecordedProgress(9))) {
            assertThatThrownBy(() -> source.fetch("a.parquet")).hasMessageContaining("cancelled");
        }
        assertThat(hub.downloads).hasSize(1);
    }

    @Test
    void aMirrorIsAskedForEveryPageWhereverItsLinksLead() throws IOException {
        add("a.parquet", 1);
        add("b.parquet", 2);
        add("c.parquet", 3);
        hub.links = hub.elsewhere();
        assertThat(listed("hf://lab/set")).containsExactly("a.parquet", "b.parquet", "c.parquet");
        assertThat(hub.downloads).isEmpty();
    }

    @Test
    void aFolderOrAFileOfARepositoryIsASource() throws IOException {
        add("en/train set/a.parquet", 1);
        add("en/train set/more/b.parquet", 2);
        add("en/train sets/c.parquet", 3);
        hub.revisions.put("fix/times", MockHub.COMMIT);

        assertThat(imported("hf://lab/set/en/train set")).containsExactly("(1, 0)", "(2, 1)");
        for (String start : List.of("datasets/lab/set", "lab/set@main", "lab/set@refs/pr/1", "lab/set@fix%2Ftimes")) {
            assertThat(listed("hf://" + start + "/en/train set/")).containsExactly("a.parquet", "more/b.parquet");
        }
        assertThat(listed("hf://lab/set/en/train set/a.parquet")).containsExactly("a.parquet");
        assertThat(listed("hf://lab/set@fix/times")).hasSize(3);
        assertThatThrownBy(() -> listed("hf://lab/set/en/train")).hasMessageContaining("nothing at");
        assertThatThrownBy(() -> listed("hf://lab/set@v9/en")).hasMessageContaining("branch, tag or commit");
        assertThatThrownBy(() -> listed("hf://lab/set/en/../..")).hasMessageContaining("Write hf://owner/name");
    }

    @Test
    void onlyALeRobotDatasetIsReadAtItsTag() throws IOException {
        Map<String, byte[]> tagged = new TreeMap<>(Map.of("tagged", new byte[1]));
        hub.files.put("latest", new byte[1]);
        hub.commits.put("decade", tagged);
        hub.revisions.put("v3.0", "decade");
        assertThat(listed("hf://lab/set")).containsExactly("latest");
        assertThat(progress.warnings()).isEmpty();

        tagged.put("meta/info.json", new byte[1]);
        assertThat(listed("hf://lab/set@main")).containsExactly("latest");
        assertThat(listed("hf://lab/set")).containsExactly("meta/info.json", "tagged");
        assertThat(progress.warnings()).singleElement().asString().contains("v3.0", "hf://lab/set@main");
    }

    @ParameterizedTest
    @CsvSource({"HOME,.cache/huggingface/token", "XDG_CACHE_HOME,huggingface/token", "HF_HOME,token", "HF_TOKEN_PATH,''"
    })
    void theTokenOfALoginIsFoundWithoutARestart(String variable, String below) throws IOException {
        hub.files.put("private", new byte[1]);
        Map<String, String> environment = new HashMap<>(Map.of("HF_ENDPOINT", hub.endpoint(), "HOME", "/nowhere"));
        environment.put(variable, folder.resolve("login").toString());
        Sources sources = sources(HubSettings.fromEnvironment(environment));
        assertThatThrownBy(() -> listed(sources, "hf://lab/set")).hasMessageContaining("hf auth login");

        Path file = folder.resolve("login").resolve(below);
        Files.createDirectories(file.getParent());
        Files.writeString(file, MockHub.TOKEN + "\r\n");
        assertThat(listed(sources, "hf://lab/set")).containsExactly("private");
        for (String stronger : List.of("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
            Map<String, String> overruled = new HashMap<>(environment);
            overruled.put(stronger, "1");
            assertThatThrownBy(() -> listed(sources(HubSettings.fromEnvironment(overruled)), "hf://lab/set"))
                    .hasMessageContaining("401");
        }
    }

    @Test
    void aRefusalSaysWhatToChange() throws IOException {
        assertThatThrownBy(() -> imported("hf://lab/set@v9")).hasMessageContainingAll("@v9", "branch, tag or commit");
        assertThatThrownBy(() -> imported("hf://lab/other")).hasMessageContainingAll("lab/other", "Check the name");
        assertThatThrownBy(() -> imported("hf://lab/../set")).hasMessageContaining("Write hf://owner/name");
        Sources anonymous = sources(HubSettings.fromEnvironment(Map.of("HF_ENDPOINT", hub.endpoint() + "/")));
        assertThatThrownBy(() -> anonymous.open("hf://lab/set", Progress.NONE)).hasMessageContaining("set HF_TOKEN");
    }

    @Test
    void whatACrashLeftIsDeletedAtTheNextStart() throws IOException {
        add("a.parquet", 1);
        try (Source source = sources(hub()).open("hf://lab/set", Progress.NONE)) {
            Path downloaded = source.fetch("a.parquet");
            assertThat(downloaded).exists();
            sources(hub());
            assertThat(downloaded).doesNotExist();
        }
    }

    private Sources sources(HubSettings settings) throws IOException {
        return new Sources(new ImportRoots(List.of()), folder.resolve("scratch"), folder.resolve("uploads"), settings);
    }

    private List<String> listed(String name) throws IOException {
        return listed(sources(hub()), name);
    }

    private List<String> listed(Sources sources, String name) throws IOException {
        try (Source source = sources.open(name, progress)) {
            return source.files().stream().map(SourceFile::path).toList();
        }
    }

    private static HttpHandler busy(String seconds) {
        return exchange -> {
            exchange.getResponseHeaders().add("Retry-After", seconds);
            MockHub.send(exchange, 429, new byte[0]);
        };
    }

    private byte[] add(String path, long id) throws IOException {
        byte[] bytes = Files.readAllBytes(ParquetFixtures.ids(root.resolve(id + ".parquet"), id));
        hub.files.put(path, bytes);
        return bytes;
    }

    @Test
    void aCancelEndsTheWaitForASilentHub() throws IOException {
        add("a.parquet", 1);
        AtomicBoolean isHanging = new AtomicBoolean();
        hub.faults.add(exchange -> isHanging.set(true));
        Progress cancelledWhileHanging = new Progress() {
            @Override
            public void report(long done, long total, String unit) {}

            @Override
            public void warn(String code, String detail) {}

            @Override
            public void checkCancelled() {
                if (isHanging.get()) {
                    throw new WindrowException(ErrorCode.CANCELLED, "Cancelled.");
                }
            }
        };
        // With no timeout, only the cancel can end the request.
        HubSettings patient = new HubSettings(hub.endpoint(), MockHub.TOKEN, Duration.ZERO, Duration.ZERO);

        try (Source source = HubSource.open(
                HubRepository.parse("hf://lab/set"), new HubClient(patient, cancelledWhileHanging), folder)) {
            assertThatThrownBy(() -> source.fetch("a.parquet")).hasMessage("Cancelled.");
        }
    }
}

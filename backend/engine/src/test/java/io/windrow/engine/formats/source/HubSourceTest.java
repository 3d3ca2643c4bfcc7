package io.windrow.engine.formats.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.formats.ParquetFixtures;
import io.windrow.engine.job.Progress;
import io.windrow.engine.job.RecordedProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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
}

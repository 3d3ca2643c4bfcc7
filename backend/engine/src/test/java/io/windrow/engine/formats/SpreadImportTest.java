package io.windrow.engine.formats;

import static io.windrow.engine.table.WriteMode.APPEND;
import static io.windrow.engine.table.WriteMode.CREATE;
import static io.windrow.engine.table.WriteMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.demo.TinyTake;
import io.windrow.engine.job.Progress;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpreadImportTest extends ImportTestBase {
    @Test
    void anotherFormatIsRefusedBeforeItIsRead() throws IOException {
        // Reading this would fail with another message.
        Path damaged = file("rows.parquet", "PAR1 and no more");

        try (SpreadImport spread = new SpreadImport(warehouse, sources, frames, request(damaged, CREATE))) {
            assertThatThrownBy(spread::begin).hasMessageContainingAll("format parquet", "Import it on the server");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "OVERWRITE"})
    void appendThatTheServerOvertakesIsRefused(WriteMode serversMode) throws IOException {
        run(TinyTake.write(root, "first"), CREATE);

        try (SpreadImport spread = readyToCommit("spread", APPEND)) {
            run(TinyTake.write(root, "server"), serversMode);
            List<String> before = recordings();

            assertThatThrownBy(spread::commit).hasMessageContainingAll("'db.t'", "Import again");
            assertThat(recordings()).isEqualTo(before);
        }
        assertThat(dataFiles()).isEqualTo(2);
    }

    @Test
    void serversAppendThatIsOvertakenIsRefusedAndCanBeRepeated() throws IOException {
        run(TinyTake.write(root, "first"), CREATE);
        ImportRequest append = request(TinyTake.write(root, "server"), APPEND);

        try (SpreadImport spread = readyToCommit("spread", APPEND)) {
            assertThatThrownBy(() -> importer.run(append, "overtaken", committingMidway(spread)))
                    .hasMessageContainingAll("'db.t'", "Import again");
        }
        assertThat(dataFiles()).isEqualTo(2);

        importer.run(append, "again", progress);
        assertThat(recordings())
                .containsExactly(
                        "recording 0 ('first.mcap')", "recording 1 ('spread.mcap')", "recording 2 ('server.mcap')");
    }

    @Test
    void overwriteReplacesWhatWasAppendedMeanwhile() throws IOException {
        run(TinyTake.write(root, "first"), CREATE);

        try (SpreadImport spread = readyToCommit("spread", OVERWRITE)) {
            run(TinyTake.write(root, "server"), APPEND);
            spread.commit();
        }

        assertThat(recordings()).containsExactly("recording 0 ('spread.mcap')");
    }

    private SpreadImport readyToCommit(String take, WriteMode mode) throws IOException {
        SpreadImport spread = new SpreadImport(warehouse, sources, frames, request(TinyTake.write(root, take), mode));
        assertThat(spread.review(List.of(spread.run(spread.begin().get(0))), progress))
                .isEmpty();
        return spread;
    }

    /** Commits when another import first reports progress, by which time that one has chosen its numbers. */
    private static Progress committingMidway(SpreadImport spread) {
        AtomicBoolean isDone = new AtomicBoolean();
        return new Progress() {
            @Override
            public void report(long done, long total, String unit) {
                try {
                    if (!isDone.getAndSet(true)) {
                        spread.commit();
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void warn(String code, String detail) {}

            @Override
            public void checkCancelled() {}
        };
    }

    private List<String> recordings() {
        return Recordings.of(new Snapshots(warehouse).resolve(SnapshotChoice.latest(TABLE))).all().stream()
                .map(Recordings.Recorded::label)
                .toList();
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("warehouse"))) {
            return files.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }
}

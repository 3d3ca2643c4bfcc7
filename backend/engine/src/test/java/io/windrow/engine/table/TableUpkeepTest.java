package io.windrow.engine.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.table.write.AttemptFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.tag.TagTimeExpire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableUpkeepTest extends ImportTestBase {
    private int nextValue;

    private long write(WriteMode mode) throws IOException {
        return run(file("rows.csv", "episode_index\n" + nextValue++ + "\n"), mode)
                .snapshot();
    }

    private WriteResult restore(long snapshot) {
        return new TableRestore(warehouse)
                .run(
                        new TableRestore.Request(TABLE, snapshot, null, "ada"),
                        UUID.randomUUID().toString());
    }

    private long reclaim(boolean dryRun, String... endedJobs) {
        return new TableUpkeep(warehouse).reclaim(TABLE, Instant.now(), List.of(endedJobs), dryRun, progress);
    }

    private long bytes() {
        return new TableUpkeep(warehouse).bytes(TABLE).orElseThrow();
    }

    private FileStoreTable table() {
        return StoredRows.table(warehouse, TABLE);
    }

    private SnapshotRef latest() {
        return new Snapshots(warehouse).resolve(SnapshotChoice.latest(TABLE)).source();
    }

    private List<Long> values(SnapshotRef source) {
        List<Long> values = new ArrayList<>();
        try (RowCursor rows = new Snapshots(warehouse).open(source).scan(Scan.of(List.of("episode_index")))) {
            while (rows.next()) {
                values.add(rows.row().getLong(0));
            }
        }
        return values;
    }

    private List<String> dataFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("warehouse/db.db/t/bucket-0"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Paimon's own expiry and tag deletion run among Windrow's steps, as they would from Spark or Flink. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void noOrderOfRestoresPinsAndCleanUpsLosesARow(int seed) throws IOException {
        Random random = new Random(seed);
        TableTags tags = new TableTags(warehouse);
        Map<Long, List<Long>> history = new HashMap<>(Map.of(write(WriteMode.CREATE), List.of(0L)));
        List<SnapshotRef> pinned = new ArrayList<>();
        for (int step = 0; step < 45; step++) {
            List<Long> before = history.get(latest().snapshot());
            switch (random.nextInt(9)) {
                case 0 ->
                    history.put(
                            write(WriteMode.APPEND),
                            Stream.concat(before.stream(), Stream.of(nextValue - 1L))
                                    .toList());
                case 1 -> history.put(write(WriteMode.OVERWRITE), List.of(nextValue - 1L));
                case 2, 3 -> {
                    List<Long> known = history.keySet().stream()
                            .filter(id -> table().snapshotManager().snapshotExists(id)
                                    || pinned.stream().anyMatch(pin -> pin.snapshot() == id))
                            .toList();
                    long target = known.get(random.nextInt(known.size()));
                    history.put(restore(target).snapshot(), history.get(target));
                }
                case 4, 5 -> pinned.add(tags.hold(latest(), "windrow_pin_" + step));
                case 6 -> {
                    if (!pinned.isEmpty()) {
                        tags.release(
                                TABLE,
                                "main",
                                pinned.remove(random.nextInt(pinned.size())).tag());
                    }
                }
                case 7 ->
                    table().newExpireSnapshots()
                            .config(ExpireConfig.builder()
                                    .snapshotRetainMin(1)
                                    .snapshotRetainMax(1 + random.nextInt(3))
                                    .build())
                            .expire();
                default -> assertThat(reclaim(true)).isEqualTo(reclaim(false));
            }
            for (SnapshotRef source :
                    Stream.concat(pinned.stream(), Stream.of(latest())).toList()) {
                assertThat(values(source)).as("step %d", step).isEqualTo(history.get(source.snapshot()));
            }
        }

        pinned.forEach(source -> tags.release(TABLE, "main", source.tag()));
        write(WriteMode.OVERWRITE);
        reclaim(false);
        assertThat(dataFiles()).hasSize(1);
        assertThat(tags.list(TABLE)).isEmpty();
    }

    @Test
    void historyNamesEachImportAndARetriedRestoreCommitsOnce() throws IOException {
        ImportRequest request = request(file("a.csv", "episode_index\n0\n1\n1\n2\n7\n"), WriteMode.CREATE);
        importer.run(request, "job", new CommitNote.Credit("a.csv", "bo"), progress);
        write(WriteMode.OVERWRITE);
        TableRestore.Request undo = new TableRestore.Request(TABLE, 1, 2L, "ada");

        assertThat(new TableRestore(warehouse).run(undo, "undo")).isEqualTo(new WriteResult(3, 5));
        assertThat(new TableRestore(warehouse).run(undo, "undo")).isEqualTo(new WriteResult(3, 5));
        assertThatThrownBy(() -> new TableRestore(warehouse).run(undo, "late"))
                .hasMessageContaining("snapshot 3 came after snapshot 2");

        List<TableInspector.TableCommit> commits = new TableInspector(warehouse).commits(TABLE, Long.MAX_VALUE, 9);
        assertThat(commits.get(0).madeBy())
                .isEqualTo(new CommitNote("undo", CommitNote.Action.RESTORE, null, "ada", 5, 0, List.of(), 1L));
        assertThat(commits.get(2).madeBy())
                .isEqualTo(new CommitNote(
                        "job",
                        CommitNote.Action.CREATE,
                        "a.csv",
                        "bo",
                        5,
                        4,
                        List.of(new CommitNote.EpisodeRange(0, 2), new CommitNote.EpisodeRange(7, 7)),
                        null));
    }

    @Test
    void reclaimCountsWhatItRemovesAndSparesRecentSnapshots() throws IOException {
        write(WriteMode.CREATE);
        Instant beforeOverwrite = Instant.now().minusMillis(1);
        write(WriteMode.OVERWRITE);
        assertThat(new TableUpkeep(warehouse).reclaim(TABLE, beforeOverwrite, List.of(), false, progress))
                .isZero();

        long before = bytes();
        long offered = reclaim(true);
        assertThat(bytes()).isEqualTo(before);
        assertThat(reclaim(false)).isEqualTo(offered).isPositive();
        assertThat(before - bytes()).isCloseTo(offered, within(1L));
    }

    @Test
    void onlyADeadImportLosesItsFiles() throws IOException {
        write(WriteMode.CREATE);
        Path bucket = folder.resolve("warehouse/db.db/t/bucket-0");
        Path dead =
                Files.writeString(bucket.resolve(AttemptFiles.of("killed", "1").prefix() + "0.parquet"), "x");
        Path live = Files.writeString(
                bucket.resolve(AttemptFiles.of("elsewhere", "1").prefix() + "0.parquet"), "x");

        assertThat(reclaim(false, "killed")).isEqualTo(1);
        assertThat(dead).doesNotExist();
        assertThat(live).exists();
        assertThat(live.toFile()
                        .setLastModified(Instant.now().minus(Duration.ofDays(2)).toEpochMilli()))
                .isTrue();
        assertThat(reclaim(false)).isEqualTo(1);
    }

    @Test
    void aBranchKeepsItsFiles() throws IOException {
        write(WriteMode.CREATE);
        table().createTag("start", 1);
        table().createBranch("side", "start");
        table().deleteTag("start");
        write(WriteMode.OVERWRITE);

        reclaim(false);
        assertThat(values(new Snapshots(warehouse)
                        .resolve(new SnapshotChoice(TABLE, "side", null, null))
                        .source()))
                .containsExactly(0L);
    }

    @Test
    void paimonsExpiryOfTagsLeavesThoseOfVersions() throws IOException {
        write(WriteMode.CREATE);
        TableTags tags = new TableTags(warehouse);
        tags.hold(latest(), "windrow_new");
        table().createTag("windrow_of_an_earlier_release", 1);
        tags.renew(latest().withTag("windrow_of_an_earlier_release"));
        tags.put(TABLE, "users", 1);

        assertThat(TagTimeExpire.create(
                                table().snapshotManager(),
                                table().tagManager(),
                                table().store().newTagDeletion(),
                                List.of())
                        .withOlderThanTime(
                                LocalDateTime.now(ZoneId.systemDefault()).plusYears(1))
                        .expire())
                .containsExactly("users");
    }

    @Test
    void everyFileOfAnImportIsForcedToDisk() throws IOException {
        Path events = folder.resolve("forced.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            write(WriteMode.CREATE);
            recording.dump(events);
        }
        List<String> forced = RecordingFile.readAllEvents(events).stream()
                .map(event -> event.getString("path"))
                .toList();
        try (Stream<Path> written = Files.walk(folder.resolve("warehouse"))) {
            assertThat(written.map(Path::toString)).hasSizeGreaterThan(10).isSubsetOf(forced);
        }
    }
}

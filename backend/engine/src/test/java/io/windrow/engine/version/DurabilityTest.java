package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.batch.ArrowRows;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableTags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DurabilityTest extends VersionTestBase {
    private static final String WINDOWS = "`frame_offsets`: {`value`: [0, 1]}, `boundary`: `pad`";

    private Manifest version;
    private byte[] pinned;

    private static List<GenericRow> episode(int number, int base) {
        return IntStream.range(0, 3)
                .mapToObj(frame -> row(number, frame, base + frame, "row " + (base + frame)))
                .toList();
    }

    private void createTable(int base) throws Exception {
        other.create(
                TABLE, keyed().column("value", DataTypes.INT()).column("note", DataTypes.STRING()), episode(0, base));
        other.append(TABLE, episode(1, base + 10));
    }

    @BeforeEach
    void pinTwoEpisodes() throws Exception {
        createTable(0);
        version = pin(WINDOWS);
        pinned = bytes(everySample(version));
        assertThat(ArrowRows.read(pinned).text("value"))
                .isEqualTo("[[0, 1], [1, 2], [2, 2], [10, 11], [11, 12], [12, 12]]");
    }

    private void assertUnchanged() {
        assertThat(bytes(everySample(version))).isEqualTo(pinned);
        restartCold();
        assertThat(bytes(everySample(version))).isEqualTo(pinned);
    }

    private void assertSourceChanged() throws InterruptedException {
        // An open version trusts its last check for a second.
        Thread.sleep(1100);
        assertFails(() -> rows(version), ErrorCode.SOURCE_CHANGED, TABLE);
        restartCold();
        assertFails(() -> rows(version), ErrorCode.SOURCE_CHANGED, TABLE);
    }

    @Test
    void versionIgnoresAppendedRows() throws Exception {
        other.append(TABLE, episode(2, 20));
        assertUnchanged();
        assertThat(pin(WINDOWS).numSamples()).isEqualTo(9);
    }

    @Test
    void versionOutlivesAnOverwriteAndExpiry() throws Exception {
        other.overwrite(TABLE, episode(0, 50));
        assertUnchanged();
        other.expireAllButLatest(TABLE);
        assertUnchanged();
        assertThat(rows(pin("")).text("value")).isEqualTo("[[50], [51], [52]]");
    }

    @Test
    void tagThatCameTooLateForAnExpiryIsNoticed() throws Exception {
        TableTags tags = new TableTags(warehouse);
        other.overwrite(TABLE, episode(0, 50));
        tags.requireWhole(version.sources().get(0));

        // Expiry deletes data files first, and the snapshot's own file last.
        try (Stream<Path> files = Files.list(folder.resolve("warehouse/db.db/t/bucket-0"))) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }

        assertFails(() -> tags.requireWhole(version.sources().get(0)), ErrorCode.SOURCE_CHANGED, "missing");
    }

    @Test
    void tagThatACrashLeftEmptyIsReleased() throws Exception {
        Path empty = Files.createFile(folder.resolve("warehouse/db.db/t/tag/tag-windrow_torn"));

        new TableTags(warehouse).release(TableName.parse(TABLE), SnapshotRef.MAIN_BRANCH, "windrow_torn");

        assertThat(empty).doesNotExist();
        assertUnchanged();
    }

    @Test
    void versionOutlivesCompactionAndExpiry() throws Exception {
        other.compact(TABLE);
        other.expireAllButLatest(TABLE);
        assertUnchanged();
        assertThat(bytes(everySample(pin(WINDOWS)))).isEqualTo(pinned);
    }

    @Test
    void versionKeepsItsColumnsThroughSchemaChanges() throws Exception {
        other.alter(TABLE, SchemaChange.dropColumn("note"), SchemaChange.renameColumn("value", "note"));
        other.alter(TABLE, SchemaChange.addColumn("value", DataTypes.DOUBLE()));
        assertUnchanged();
        assertThat(rows(pin("")).text("value")).isEqualTo("[[null], [null], [null], [null], [null], [null]]");

        other.append(TABLE, List.of(row(2, 0, 20, 0.5)));
        assertUnchanged();
        ArrowRows today = rows(pin(""));
        assertThat(today.text("note")).isEqualTo("[[0], [1], [2], [10], [11], [12], [20]]");
        assertThat(today.text("value")).endsWith("[null], [0.5]]");
    }

    @Test
    void versionStaysWhereItsQuerysTagWas() throws Exception {
        other.table(TABLE).createTag("good", 2);
        version = pin("`query`: {`tag`: `good`}, " + WINDOWS);
        other.overwrite(TABLE, episode(0, 50));
        other.table(TABLE).replaceTag("good", 3L, null);
        other.expireAllButLatest(TABLE);
        assertUnchanged();
    }

    @Test
    void anExpiredSnapshotCanBePinnedAgainWhileAVersionHoldsIt() throws Exception {
        other.overwrite(TABLE, episode(0, 50));
        other.expireAllButLatest(TABLE);
        Manifest again = pin("`query`: {`snapshot`: 2}, " + WINDOWS);
        new TableTags(warehouse)
                .release(
                        TableName.parse(TABLE), "main", version.sources().get(0).tag());

        assertThat(again.fingerprint()).isEqualTo(version.fingerprint());
        version = again;
        assertUnchanged();
    }

    @Test
    void versionOfABranchReadsThatBranch() throws Exception {
        other.table(TABLE).createTag("fork", 1);
        other.table(TABLE).createBranch("trial", "fork");
        other.append(TABLE + "$branch_trial", episode(1, 70));

        assertThat(rows(pin("`query`: {`branch`: `trial`}")).text("value"))
                .isEqualTo("[[0], [1], [2], [70], [71], [72]]");
        assertUnchanged();
    }

    @Test
    void rollbackIsNoticedEvenIfTheSnapshotIdAndTagComeBack() throws Exception {
        other.table(TABLE).rollbackTo(1);
        other.append(TABLE, episode(1, 90));
        other.table(TABLE).createTag(version.sources().get(0).tag(), 2);
        assertSourceChanged();
    }

    @Test
    void droppedTableIsNoticed() throws Exception {
        other.drop(TABLE);
        assertSourceChanged();
    }

    @Test
    void tableMadeAnewIsNeverTakenForTheOldOne() throws Exception {
        other.drop(TABLE);
        createTable(100);

        Manifest fresh = pin(WINDOWS);
        assertThat(fresh.fingerprint()).isNotEqualTo(version.fingerprint());
        assertThat(rows(fresh).text("value")).startsWith("[[100, 101]");
        assertSourceChanged();
    }

    @Test
    void missingDataFileIsReportedAsAChangedSource() throws Exception {
        try (Stream<Path> files = Files.walk(folder.resolve("warehouse"))) {
            Files.delete(files.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow());
        }
        restartCold();
        assertFails(() -> rows(version), ErrorCode.SOURCE_CHANGED, "missing");
    }
}

package io.windrow.engine.table;

import static io.windrow.engine.table.WriteMode.APPEND;
import static io.windrow.engine.table.WriteMode.CREATE;
import static io.windrow.engine.table.WriteMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.job.Progress;
import io.windrow.engine.job.RecordedProgress;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.table.write.SingleCommit;
import io.windrow.engine.table.write.TableClaim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest {
    private static final TableName NAME = TableName.parse("db.t");
    private static final Column ID = Column.of("id", DataTypes.BIGINT());
    private static final Column STRUCT = Column.of("s", DataTypes.ROW(DataTypes.FIELD(0, "a", DataTypes.INT())));
    private static final Column VIDEO = Column.of("cam.top", DataTypes.BLOB()).withContent(Column.Content.VIDEO);

    @TempDir
    Path folder;

    private Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        warehouse =
                new Warehouse(Map.of("warehouse", folder.resolve("warehouse").toString()));
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
    }

    @Test
    void eachWriteIsOneSnapshotAndRowIdsGoOn() {
        assertThat(write(CREATE, List.of(ID))).isEqualTo(new WriteResult(1, 0));
        assertThat(write(APPEND, List.of(ID), id(7), id(5))).isEqualTo(new WriteResult(2, 2));
        assertThat(write(APPEND, List.of(ID))).isEqualTo(new WriteResult(3, 0));
        assertThat(write(APPEND, List.of(ID), id(6))).isEqualTo(new WriteResult(4, 1));
        assertThat(rows()).containsExactly("(7, 0)", "(5, 1)", "(6, 2)");
        assertThat(write(OVERWRITE, List.of(ID), id(9))).isEqualTo(new WriteResult(5, 1));
        assertThat(rows()).containsExactly("(9, 3)");
        assertThat(write(OVERWRITE, List.of(ID))).isEqualTo(new WriteResult(6, 0));
        assertThat(rows()).isEmpty();
        assertThat(write(OVERWRITE, List.of(ID))).isEqualTo(new WriteResult(7, 0));
        assertThatThrownBy(() -> write(CREATE, List.of(ID))).hasMessageContaining("'db.t' already exists");
    }

    @Test
    void aRetriedJobGetsItsFirstResultAndAddsNothing() {
        for (WriteMode mode : WriteMode.values()) {
            WriteResult first = write(mode.name(), mode, List.of(ID), id(1), id(2));
            write(APPEND, List.of(ID), id(3));
            List<String> before = rows();
            assertThat(write(mode.name(), mode, List.of(ID), id(4))).isEqualTo(first);
            assertThat(rows()).isEqualTo(before);
        }
    }

    @Test
    void closingWithoutACommitLeavesNoTableAndNoFile() throws IOException {
        VideoFile video = new VideoFile(Files.write(folder.resolve("a.mp4"), new byte[] {1}));
        try (TableWriter writer = open("a", CREATE, List.of(ID, VIDEO))) {
            writer.write(GenericRow.of(1L, video.frame(0)));
        }
        assertThat(files()).isEmpty();
        write(CREATE, List.of(ID, VIDEO), GenericRow.of(1L, video.frame(0)));
        List<Path> committed = files();
        try (TableWriter writer = open("b", OVERWRITE, List.of(ID, VIDEO))) {
            writer.write(GenericRow.of(2L, video.frame(0)));
        }
        assertThat(files()).isEqualTo(committed);
    }

    @Test
    void aTableInTheMakingIsTakenOverOnlyByItsRetryOrOnceAbandoned() throws IOException {
        try (TableWriter first = open("a", CREATE, List.of(ID))) {
            first.write(id(1));
            assertThatThrownBy(() -> write(APPEND, List.of(ID))).hasMessageContaining("Another import is creating");
            try (TableWriter retry = open("a", CREATE, List.of(ID))) {
                assertThatThrownBy(first::commit).hasMessageContaining("replaced");
                first.close();
                assertThat(StoredRows.table(warehouse, NAME)).isNotNull();
                Files.setLastModifiedTime(
                        folder.resolve("warehouse/db.db/t").resolve(TableClaim.HEARTBEAT_FILE), FileTime.fromMillis(0));
                write(CREATE, List.of(ID), id(3));
                assertThatThrownBy(retry::commit).hasMessageContaining("replaced");
            }
        }
        assertThat(rows()).containsExactly("(3, 0)");
    }

    @Test
    void concurrentAppendsAllArriveWithTheirOwnRowIds() {
        write(CREATE, List.of(ID));
        try (TableWriter first = open("a", APPEND, List.of(ID));
                TableWriter second = open("b", APPEND, List.of(ID))) {
            first.write(id(1));
            second.write(id(2));
            assertThat(second.commit().snapshot()).isEqualTo(2);
            assertThat(first.commit().snapshot()).isEqualTo(3);
        }
        assertThat(rows()).containsExactlyInAnyOrder("(2, 0)", "(1, 1)");
    }

    @Test
    void aVideoIsStoredOnceAndHintsAreKept() throws IOException {
        byte[] bytes = new byte[100_000];
        VideoFile video = new VideoFile(Files.write(folder.resolve("a b%20#?:.mp4"), bytes));
        List<Column> columns = List.of(
                Column.of("state", DataTypes.ARRAY(DataTypes.FLOAT())).withShape(List.of(2)),
                VIDEO,
                Column.of("still", DataTypes.BLOB()).withContent(Column.Content.IMAGE));
        write(
                CREATE,
                columns,
                IntStream.range(0, 20)
                        .mapToObj(i -> GenericRow.of(null, video.frame(19 - i), Blob.fromData(new byte[] {(byte) i})))
                        .toArray(InternalRow[]::new));
        assertThat(StoredRows.columns(warehouse, NAME)).isEqualTo(columns);
        assertThat(rows().get(2)).isEqualTo("(null, " + "00".repeat(bytes.length) + "#17, 02, 2)");
        assertThat(files().stream().mapToLong(file -> file.toFile().length()).sum())
                .isLessThan(2L * bytes.length);
    }

    @Test
    void anAppendMayReorderLackAndWidenColumns() {
        Column pair = Column.of("pair", DataTypes.ARRAY(DataTypes.DOUBLE())).withShape(List.of(2));
        Column floats = Column.of("pair", DataTypes.ARRAY(DataTypes.FLOAT()));
        write(CREATE, List.of(ID, pair, Column.of("note", DataTypes.STRING()), Column.of("on", DataTypes.BOOLEAN())));
        write(
                APPEND,
                List.of(floats, Column.of("id", DataTypes.INT()), Column.of("on", Widening.ALWAYS_NULL)),
                GenericRow.of(new GenericArray(new float[] {0.5f, -0f}), 4, null));
        assertThatThrownBy(() -> write(APPEND, List.of(floats), GenericRow.of(new GenericArray(new float[3]))))
                .hasMessageContainingAll("'pair'", "3 values", "length of 2");
        assertThatThrownBy(() -> write(APPEND, List.of(Column.of("id", DataTypes.DOUBLE()))))
                .hasMessageContainingAll("'id'", "DOUBLE", "BIGINT");
        assertThatThrownBy(() -> write(OVERWRITE, List.of(Column.of("extra", DataTypes.INT()))))
                .hasMessageContaining("'extra'");
        assertThat(rows()).containsExactly("(4, [0.5, -0.0], null, null, 0)");
    }

    @Test
    void wideningsAtOnceBothArriveAndNeverRoundWhatAnotherWriterAddedMeanwhile() {
        write(CREATE, List.of(ID), id(1));
        try (TableWriter late = widening("late", 0.5)) {
            write(APPEND, List.of(ID), id((1L << 53) + 1));
            assertThatThrownBy(late::commit).hasMessageContaining("would round");
        }
        write(OVERWRITE, List.of(ID), id(2));
        try (TableWriter first = widening("first", 0.5);
                TableWriter second = widening("second", 0.25)) {
            first.commit();
            second.commit();
        }
        assertThat(rows()).map(row -> row.split(",", -1)[0]).containsExactlyInAnyOrder("(2.0", "(0.5", "(0.25");
    }

    private TableWriter widening(String job, double value) {
        List<Column> columns = List.of(Column.of("id", DataTypes.DOUBLE()));
        TableWidening widening = TableWidening.toHold(columns, warehouse, NAME, Progress.NONE);
        TableWriter writer = TableWriter.open(warehouse, NAME, columns, Map.of(), APPEND, job, widening);
        writer.write(GenericRow.of(value));
        return writer;
    }

    @Test
    void anOverwriteSetsTheOptionsItBrings() {
        write(CREATE, List.of(ID));
        try (TableWriter writer = TableWriter.open(warehouse, NAME, List.of(ID), Map.of("a", "b"), OVERWRITE, "job")) {
            writer.commit();
        }
        assertThat(StoredRows.table(warehouse, NAME).options()).containsEntry("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_ROW_ID", "_KEY_a", "rowkind", "_SEQUENCE_NUMBER", " ", "id", "s.a"})
    void aReservedBlankOrAmbiguousNameIsRefused(String name) throws IOException {
        assertThatThrownBy(() -> write(CREATE, List.of(ID, STRUCT, Column.of(name, DataTypes.INT()))))
                .hasMessageContaining("'" + name + "'");
        assertThat(files()).isEmpty();
    }

    @Test
    void oddNamesKeepTheirOwnValues() {
        List<Column> columns = new ArrayList<>();
        Stream.of("x", "X", "s.c", "a b", " x", "a,b", "`q`\"", "größe", "a/b", "[0]", "1")
                .forEach(name -> columns.add(Column.of(name, DataTypes.INT())));
        columns.add(STRUCT);
        columns.add(Column.of("s.b", DataTypes.BLOB()));
        write(
                CREATE,
                columns,
                GenericRow.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, GenericRow.of(12), Blob.fromData(new byte[] {13})));
        assertThat(rows()).containsExactly("(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, (12), 0d, 0)");
    }

    @Test
    void theIndexFollowsTheRowsThroughAppendAndOverwrite() throws IOException {
        RecordedProgress progress = new RecordedProgress();
        long next = 0;
        for (WriteMode mode : WriteMode.values()) {
            try (TableWriter writer = open(mode.name(), mode, List.of(ID))) {
                for (int i = 0; i < 100; i++) {
                    writer.write(id(1000 - next++));
                }
                writer.commit();
                writer.index(List.of("id"), progress);
            }
            FileStoreTable table = StoredRows.table(warehouse, NAME);
            ReadBuilder read =
                    table.newReadBuilder().withFilter(new PredicateBuilder(table.rowType()).equal(0, 1000 - next + 5));
            List<Long> found = new ArrayList<>();
            table.newReadBuilder()
                    .newRead()
                    .createReader(read.newScan().plan())
                    .forEachRemaining(row -> found.add(row.getLong(0)));
            assertThat(found).containsExactly(1000 - next + 5);
        }
        assertThat(progress.warnings()).isEmpty();
        try (TableWriter writer = open("other", APPEND, List.of(ID))) {
            writer.commit();
            writer.index(List.of("absent"), progress);
        }
        assertThat(progress.warnings()).singleElement().asString().contains("INDEX_NOT_BUILT");
    }

    private TableWriter open(String job, WriteMode mode, List<Column> columns) {
        return TableWriter.open(warehouse, NAME, columns, Map.of(), mode, job);
    }

    @Test
    void commitThatAnotherAttemptHasOvertakenAddsNothing() throws Exception {
        write(CREATE, List.of(ID), id(1));
        FileStoreTable table = warehouse.tables().load(NAME, SnapshotRef.MAIN_BRANCH);
        write("job", APPEND, List.of(ID), id(2));
        write(APPEND, List.of(ID), id(3));

        String user = WriteTarget.commitUser("job");
        try (var files = table.newWrite(user);
                var commit = SingleCommit.guard(table, 1).newCommit(user)) {
            files.write(id(2));
            commit.commit(files.prepareCommit());
        }

        assertThat(rows()).containsExactly("(1, 0)", "(2, 1)", "(3, 2)");
    }

    @Test
    void retryGivesATableTheOptionsOfItsOverwrite() throws IOException {
        overwriteAndDie();

        WriteTarget.adoptOptions(warehouse, NAME, "dead");

        assertThat(StoredRows.table(warehouse, NAME).options()).containsEntry(Warehouse.ROBOT_OPTION, robot(30));
    }

    @Test
    void rowsOfAnOverwriteAreNeverSeenWithTheRateBefore() throws IOException {
        overwriteAndDie();
        Snapshots snapshots = new Snapshots(warehouse);
        SnapshotRef early = snapshots.resolve(SnapshotChoice.latest(NAME)).source();

        assertThat(snapshots.open(early).robot()).hasToString(robot(30));
        assertThat(new TableInspector(warehouse).describe(NAME).robot()).hasToString(robot(30));
        assertThat(TableOptions.of(warehouse, NAME)).containsEntry(Warehouse.ROBOT_OPTION, robot(30));

        StoredRows.table(warehouse, NAME).createTag("early");
        write(APPEND, List.of(ID), id(2));

        assertThat(snapshots
                        .resolve(new SnapshotChoice(NAME, SnapshotRef.MAIN_BRANCH, null, "early"))
                        .robot())
                .hasToString(robot(30));
        assertThat(LongStream.rangeClosed(1, 3)
                        .mapToObj(id -> snapshots.resolve(new SnapshotChoice(NAME, SnapshotRef.MAIN_BRANCH, id, null)))
                        .map(snapshot -> snapshot.robot().toString()))
                .containsExactly(robot(10), robot(30), robot(30));
    }

    @Test
    void lateRetryLeavesTheOptionsOfALaterOverwrite() throws IOException {
        overwriteAndDie();
        overwrite("later", 50);

        WriteTarget.adoptOptions(warehouse, NAME, "dead");

        assertThat(TableOptions.of(warehouse, NAME)).containsEntry(Warehouse.ROBOT_OPTION, robot(50));
    }

    /** Leaves the table as a server does that dies between the commit and the new schema. */
    private void overwriteAndDie() throws IOException {
        overwrite("first", 10);
        overwrite("dead", 30);
        Files.delete(folder.resolve("warehouse/db.db/t/schema/schema-1"));
    }

    private void overwrite(String job, int fps) {
        Map<String, String> options = Map.of(Warehouse.ROBOT_OPTION, robot(fps));
        try (TableWriter writer = TableWriter.open(warehouse, NAME, List.of(ID), options, OVERWRITE, job)) {
            writer.write(id(fps));
            writer.commit();
        }
    }

    private static String robot(int fps) {
        return "{\"fps\":" + fps + "}";
    }

    private WriteResult write(WriteMode mode, List<Column> columns, InternalRow... rows) {
        return write(UUID.randomUUID().toString(), mode, columns, rows);
    }

    private WriteResult write(String job, WriteMode mode, List<Column> columns, InternalRow... rows) {
        try (TableWriter writer = open(job, mode, columns)) {
            Stream.of(rows).forEach(writer::write);
            return writer.commit();
        }
    }

    private static InternalRow id(long value) {
        return GenericRow.of(value);
    }

    private List<String> rows() {
        return StoredRows.of(warehouse, NAME);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("warehouse"))) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}

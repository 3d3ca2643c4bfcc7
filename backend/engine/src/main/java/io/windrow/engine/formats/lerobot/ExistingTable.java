package io.windrow.engine.formats.lerobot;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.TargetTable;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Tasks;
import io.windrow.engine.formats.lerobot.numbering.AnnotationMapping;
import io.windrow.engine.formats.lerobot.numbering.Annotations;
import io.windrow.engine.formats.lerobot.numbering.Numbering;
import io.windrow.engine.formats.lerobot.numbering.SourceAnnotations;
import io.windrow.engine.formats.lerobot.numbering.TableTasks;
import io.windrow.engine.formats.lerobot.survey.Shapes;
import io.windrow.engine.formats.lerobot.survey.SurveyedEpisode;
import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The table that an append adds to, and what new episodes must have in common with it. */
record ExistingTable(TableName name, TableSnapshot snapshot, JsonNode robot, AnnotationMapping annotations) {
    /** Null unless the import appends to a table that exists. */
    static @Nullable ExistingTable toAppendTo(Reading reading, Tasks tasks, SourceAnnotations offered) {
        TargetTable.Contents before = reading.target().beforeAppend().orElse(null);
        if (before == null) {
            return null;
        }
        TableName name = reading.target().name();
        TableSnapshot snapshot = before.snapshot();
        String robot = before.options().get(Warehouse.ROBOT_OPTION);
        if (robot == null || !snapshot.columnNames().containsAll(Keys.ALL)) {
            throw new WindrowException(
                    ErrorCode.SCHEMA_MISMATCH,
                    "Table '%s' was not made by a LeRobot import, or has lost one of %s. Import into a new table."
                            .formatted(name, Wording.names(Keys.ALL)));
        }
        JsonNode description = JsonMapper.shared().readTree(robot);
        TableTasks own = TableTasks.of(snapshot, description, reading.progress());
        return new ExistingTable(name, snapshot, description, new AnnotationMapping(tasks, offered, own));
    }

    /**
     * Whether the table's videos of this camera are served without their rotation flag. Appended episodes must then be
     * served so too.
     */
    boolean ignoresRotation(String camera, FrameReader media) {
        if (!snapshot.columnNames().contains(camera) || snapshot.column(camera).content() != Column.Content.VIDEO) {
            return false;
        }
        try (RowCursor rows = snapshot.scan(Scan.of(List.of(camera)))) {
            while (rows.next()) {
                if (!rows.row().isNullAt(0)) {
                    return media.index(snapshot.blobs()
                                    .frame(rows.row().getBlob(0))
                                    .source())
                            .ignoresRotation();
                }
            }
        }
        return false;
    }

    /**
     * The table options that an append changes. Call it after the rows, which have these columns, have been numbered.
     */
    Map<String, String> changedOptions(List<Column> written, Numbering numbering, Findings findings) {
        if (snapshot.columns().stream().noneMatch(Annotations::mayHoldTasks)) {
            return Map.of();
        }
        ObjectNode changed = (ObjectNode) robot.deepCopy();
        changed.set(TableTasks.FIELD, annotations.record(robot.path(TableTasks.FIELD), written, numbering, findings));
        return changed.equals(robot) ? Map.of() : Map.of(Warehouse.ROBOT_OPTION, changed.toString());
    }

    void checkRate(double fps) {
        double own = robot.path("fps").asDouble(Double.NaN);
        if (own != fps) {
            throw mismatch("fps " + fps, "fps " + own);
        }
    }

    void checkColumns(TableLayout layout, Findings findings) {
        Set<String> cameras = cameras(layout.columns());
        if (!cameras.equals(cameras(snapshot.columns()))) {
            throw mismatch("the cameras " + cameras, cameras(snapshot.columns()).toString());
        }
        Set<String> lacking = new LinkedHashSet<>(snapshot.columnNames());
        for (Column column : layout.columns()) {
            if (!lacking.remove(column.name())) {
                throw new WindrowException(
                        ErrorCode.SCHEMA_MISMATCH,
                        "The source has feature '%s', which table '%s' lacks. Name it in options.exclude, or import into a new table."
                                .formatted(column.name(), name));
            }
            List<Integer> own = snapshot.column(column.name()).shape();
            if (!own.isEmpty() && !column.shape().isEmpty() && !Shapes.fits(column.shape(), own)) {
                throw mismatch(
                        "%s for feature '%s'".formatted(Shapes.describe(column.shape()), column.name()),
                        Shapes.describe(own));
            }
        }
        if (!lacking.isEmpty()) {
            findings.warn(
                    "FEATURE_PARTLY_MISSING",
                    "The source lacks columns of the table, and its rows get nulls: %s."
                            .formatted(Wording.names(lacking)));
        }
    }

    void checkFrameSizes(List<SurveyedEpisode> episodes) {
        for (SurveyedEpisode episode : episodes) {
            episode.contents().sizes().forEach((camera, size) -> {
                JsonNode shape = robot.path("features").path(camera).path("shape");
                FrameSize own = new FrameSize(
                        shape.path(0).asInt(size.height()), shape.path(1).asInt(size.width()));
                if (!own.equals(size)) {
                    throw mismatch(
                            "shape %s for camera '%s' in episode %d".formatted(size, camera, episode.number()),
                            own.toString());
                }
            });
        }
    }

    private static Set<String> cameras(List<Column> columns) {
        return columns.stream()
                .filter(Column::isCamera)
                .map(Column::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private WindrowException mismatch(String given, String own) {
        return new WindrowException(
                ErrorCode.SCHEMA_MISMATCH,
                "The source has %s, but table '%s' has %s. Import it into a new table.".formatted(given, name, own));
    }
}

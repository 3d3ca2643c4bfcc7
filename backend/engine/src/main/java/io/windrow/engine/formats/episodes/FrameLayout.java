package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RobotFeatures;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import tools.jackson.databind.node.ObjectNode;

/** The columns of a table of frames: first the features, then the numbering, and last the timestamp and task if any. */
final class FrameLayout {
    private final Map<String, Feature> features;
    private final EpisodeOptions options;
    private final List<Column> columns = new ArrayList<>();
    private final int taskFeature;

    /** @param usesVideo whether arrays of pictures become video */
    FrameLayout(Map<String, Feature> features, EpisodeOptions options, boolean usesVideo) {
        this.features = features;
        this.options = options;
        for (String name : options.rename().keySet()) {
            if (!features.containsKey(name)) {
                throw Options.invalid(
                        EpisodeOptions.RENAME.name(),
                        "names '%s', which the source lacks. Choose from %s."
                                .formatted(Wording.brief(name), Wording.names(features.keySet())));
            }
        }
        features.forEach((name, feature) -> {
            Column column = feature.column().named(options.columnOf(name));
            columns.add(
                    usesVideo && feature.use() == Feature.Use.PIXELS
                            ? column.withContent(Column.Content.VIDEO)
                            : column);
        });
        this.taskFeature = findTask();
        Stream.of(Keys.EPISODE, Keys.FRAME, Keys.INDEX).forEach(key -> columns.add(Column.of(key, DataTypes.BIGINT())));
        if (options.fps() != null) {
            columns.add(Column.of(Keys.TIMESTAMP, DataTypes.FLOAT()));
        }
        if (hasTask()) {
            columns.add(Column.of(Keys.TASK_INDEX, DataTypes.BIGINT()));
        }
        if (addsTask()) {
            columns.add(Column.of(Keys.TASK, DataTypes.STRING()));
        }
        requireDistinctNames();
    }

    Map<String, Feature> features() {
        return features;
    }

    List<Column> columns() {
        return columns;
    }

    /** The columns of the features, which come first. */
    List<Column> featureColumns() {
        return columns.subList(0, features.size());
    }

    /** Fills in the cells that follow the features. */
    void number(GenericRow row, long frame, Numbering numbering) {
        int field = features.size();
        row.setField(field++, numbering.episode());
        row.setField(field++, frame);
        row.setField(field++, numbering.nextIndex());
        if (options.fps() != null) {
            row.setField(field++, (float) (frame / options.fps()));
        }
        Object task = taskFeature < 0 ? BinaryString.fromString(options.task()) : row.getField(taskFeature);
        if (hasTask()) {
            row.setField(field++, task == null ? null : numbering.task(task.toString()));
        }
        if (addsTask()) {
            row.setField(field, task);
        }
    }

    /** The table's {@link Warehouse#ROBOT_OPTION}, in the terms of LeRobot's {@code info.json}. */
    String robot() {
        ObjectNode robot = RobotFeatures.robot(options.fps());
        List<Feature> inOrder = List.copyOf(features.values());
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (!column.name().equals(Keys.TASK)) {
                robot.withObjectProperty("features")
                        .set(
                                column.name(),
                                column.isCamera()
                                        ? RobotFeatures.camera(
                                                column,
                                                Objects.requireNonNull(
                                                        inOrder.get(i).size()),
                                                inOrder.get(i).depth())
                                        : RobotFeatures.values(column, List.of()));
            }
        }
        return robot.toString();
    }

    private boolean hasTask() {
        return taskFeature >= 0 || options.task() != null;
    }

    private boolean addsTask() {
        return hasTask() && (taskFeature < 0 || !columns.get(taskFeature).name().equals(Keys.TASK));
    }

    /** The position of the feature that has the task, by its old or new name. Negative if there is none. */
    private int findTask() {
        String wanted = Objects.requireNonNullElse(options.task(), Keys.TASK);
        int position = columns.stream()
                .map(Column::name)
                .toList()
                .indexOf(features.containsKey(wanted) ? options.columnOf(wanted) : wanted);
        if (position < 0 || columns.get(position).type().is(DataTypeRoot.VARCHAR)) {
            return position;
        } else if (options.task() == null) {
            return -1;
        }
        throw Options.invalid(
                EpisodeOptions.TASK.name(),
                "names the column '%s', which holds no text. Name a column of text, or give the task itself."
                        .formatted(wanted));
    }

    private void requireDistinctNames() {
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw Options.needed(
                        EpisodeOptions.RENAME.name(),
                        "Two columns would be named '%s'. Give the source's array another name in options.rename, or name it in options.exclude."
                                .formatted(column.name()));
            }
        }
    }
}

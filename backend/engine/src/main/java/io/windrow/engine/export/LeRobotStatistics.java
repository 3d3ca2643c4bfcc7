package io.windrow.engine.export;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.job.Progress;
import io.windrow.engine.stats.ColumnSummary;
import io.windrow.engine.stats.RunningSummary;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import io.windrow.engine.version.Samples;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Computes the statistics of a LeRobot export, for the whole dataset and for each episode. LeRobot's tools that delete
 * or split episodes rebuild the dataset's statistics from the episodes'.
 */
final class LeRobotStatistics implements Closeable {
    private static final int FRAMES_OF_AN_EPISODE = 32;
    private static final String COUNT = "count";
    private static final List<String> MEASURES =
            List.of("min", "max", "mean", "std", COUNT, "q01", "q10", "q50", "q90", "q99");

    private final Statistics statistics;
    private final Samples samples;
    private final Progress quiet;
    /** The shape of each feature's measures, in the order of the episode list's columns. */
    private final Map<String, List<Integer>> shapes = new LinkedHashMap<>();

    private final Map<String, ColumnSummary> ofVersion;
    private final List<Tallied> tallied = new ArrayList<>();
    private final Map<String, RunningSummary> whole = new HashMap<>();
    private final Map<String, RunningSummary> episode = new HashMap<>();
    private final DoubleArrayList numbers = new DoubleArrayList();

    /**
     * A column whose statistics are gathered while it is written. It is either renumbered by the export, or a matrix,
     * which LeRobot measures along its last axis.
     */
    private record Tallied(Column column, int position, List<Integer> shape) {
        int dimensions() {
            return shape.get(shape.size() - 1);
        }

        RunningSummary start(Statistics statistics, long rows) {
            return statistics.running(rows * (size(shape) / dimensions()), dimensions());
        }
    }

    /**
     * @param written the columns of the data files
     * @param rows how many of the first rows {@link #ofAll} covers
     */
    LeRobotStatistics(
            Statistics statistics,
            Samples samples,
            List<RobotFeature> features,
            List<Column> written,
            ExportedTasks tasks,
            long rows,
            Progress progress) {
        this.statistics = statistics;
        this.samples = samples;
        this.quiet = onlyCancelling(progress);
        Map<String, List<Integer>> talliedShapes = new HashMap<>();
        Stream.concat(Stream.of(LeRobotExport.TIMESTAMP), LeRobotExport.COUNTERS.stream())
                .forEach(key -> talliedShapes.put(key, List.of(1)));
        List<String> others = new ArrayList<>();
        for (RobotFeature feature : features) {
            boolean isMatrix =
                    feature.read().column().isNumeric() && feature.shape().size() > 1;
            long size = size(feature.shape());
            if ((isMatrix || tasks.renumbers(feature)) && size > 0 && size <= Statistics.MAX_DIMENSIONS) {
                talliedShapes.put(feature.name(), feature.shape());
            } else if (size > 0) {
                others.add(feature.name());
            }
        }
        this.ofVersion = statistics.of(some -> stretch(some == null ? others : some, 0, rows), progress);
        ofVersion.keySet().retainAll(others);
        features.stream()
                .filter(feature -> ofVersion.containsKey(feature.name()))
                .forEach(feature -> shapes.put(
                        feature.name(),
                        feature.read().column().isCamera()
                                ? List.of(feature.shape().get(2), 1, 1)
                                : feature.shape()));
        for (int position = 0; position < written.size(); position++) {
            String name = written.get(position).name();
            if (talliedShapes.containsKey(name)) {
                Tallied column = new Tallied(written.get(position), position, talliedShapes.get(name));
                tallied.add(column);
                shapes.put(name, List.of(column.dimensions()));
                whole.put(name, column.start(statistics, rows));
            }
        }
    }

    private BatchSource stretch(List<String> columns, long start, long length) {
        BatchSource rows = samples.rows(columns);
        return length == rows.rows() ? rows : BatchSource.of(length, (first, count) -> rows.plan(start + first, count));
    }

    /** The columns of statistics in the list of episodes. */
    List<Column> episodeColumns() {
        List<Column> columns = new ArrayList<>();
        shapes.forEach((name, shape) -> MEASURES.forEach(measure -> columns.add(Column.of(
                "stats/%s/%s".formatted(name, measure),
                measure.equals(COUNT)
                        ? DataTypes.ARRAY(DataTypes.BIGINT())
                        : Types.nested(DataTypes.DOUBLE(), shape.size())))));
        return columns;
    }

    void startEpisode(int length) {
        tallied.forEach(each -> episode.put(each.column().name(), each.start(statistics, length)));
    }

    /** Takes each row of the data files, for the episode that was started last. */
    void addToEpisode(GenericRow row) throws IOException {
        add(row, episode);
    }

    /** Takes each row of the data files, for {@link #ofAll}. */
    void addToWhole(GenericRow row) throws IOException {
        add(row, whole);
    }

    private void add(GenericRow row, Map<String, RunningSummary> running) throws IOException {
        for (Tallied each : tallied) {
            numbers.clear();
            Object value = row.getField(each.position());
            if (value instanceof InternalArray list) {
                Arrays.stream(Grid.flatten(list, each.column()).toObjectArray()).forEach(this::addNumber);
            } else {
                addNumber(value);
            }
            Objects.requireNonNull(running.get(each.column().name())).add(numbers);
        }
    }

    private void addNumber(@Nullable Object value) {
        numbers.add(
                value instanceof Boolean flag
                        ? (flag ? 1 : 0)
                        : value instanceof Number number ? number.doubleValue() : Double.NaN);
    }

    /** The measures of the episode of these rows of the version, in the order of {@link #episodeColumns}. */
    ObjectNode endEpisode(long start, int length) throws IOException {
        List<String> others = List.copyOf(ofVersion.keySet());
        Map<String, ColumnSummary> summaries = statistics
                .sampling(FRAMES_OF_AN_EPISODE)
                .of(some -> stretch(some == null ? others : some, start, length), quiet);
        return measures(summaries, episode);
    }

    /** The content of {@code stats.json}, once every row has been added. */
    ObjectNode ofAll() throws IOException {
        return measures(new HashMap<>(ofVersion), whole);
    }

    /** Each measure in the shape that LeRobot broadcasts over the feature. It ends the running summaries. */
    private ObjectNode measures(Map<String, ColumnSummary> summaries, Map<String, RunningSummary> running)
            throws IOException {
        for (Map.Entry<String, RunningSummary> each : running.entrySet()) {
            summaries.put(each.getKey(), each.getValue().summary(quiet));
            each.getValue().close();
        }
        ObjectNode all = JsonNodeFactory.instance.objectNode();
        shapes.forEach((name, shape) -> {
            ColumnSummary summary = Objects.requireNonNull(summaries.get(name));
            JsonNode flat = JsonMapper.shared().valueToTree(summary);
            ObjectNode feature = all.putObject(name);
            MEASURES.forEach(measure -> feature.set(
                    measure,
                    measure.equals(COUNT)
                            ? all.arrayNode().add(summary.count())
                            : nest(flat.path(measure).iterator(), shape)));
        });
        return all;
    }

    private static JsonNode nest(Iterator<JsonNode> values, List<Integer> shape) {
        if (shape.isEmpty()) {
            return JsonNodeFactory.instance.numberNode(
                    values.hasNext() ? values.next().asDouble(0) : 0);
        }
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        IntStream.range(0, shape.get(0)).forEach(i -> list.add(nest(values, shape.subList(1, shape.size()))));
        return list;
    }

    private static long size(List<Integer> shape) {
        return shape.stream().mapToLong(Integer::longValue).reduce(1, (a, b) -> a * b);
    }

    /** Passes on only cancellation, because the export reports its own progress in frames. */
    private static Progress onlyCancelling(Progress progress) {
        return new Progress() {
            @Override
            public void report(long done, long total, String unit) {}

            @Override
            public void warn(String code, String detail) {}

            @Override
            public void checkCancelled() {
                progress.checkCancelled();
            }
        };
    }

    @Override
    public void close() throws IOException {
        for (RunningSummary summary : Stream.concat(whole.values().stream(), episode.values().stream())
                .toList()) {
            summary.close();
        }
    }
}

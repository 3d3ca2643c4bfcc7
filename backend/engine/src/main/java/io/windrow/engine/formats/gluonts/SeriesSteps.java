package io.windrow.engine.formats.gluonts;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.files.FileRows;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Turns each series into a row for each of its steps. Time is the last axis of the target and of dynamic features. */
final class SeriesSteps implements FileRows {
    private static final String ITEM = "item_id";

    private final SurveyedFile file;
    private final FileRows series;
    private final Period period;
    private final List<Column> fields;
    private final List<@Nullable Object> values = new ArrayList<>();
    private long number;
    private @Nullable Object item;
    private LocalDateTime start = LocalDateTime.MIN;
    private int step;
    private int steps;

    private SeriesSteps(SurveyedFile file, FileRows series, Period period, long firstNumber) {
        this.file = file;
        this.series = series;
        this.period = period;
        this.fields = fields(file);
        this.number = firstNumber - 1;
    }

    /** Series with no {@code item_id} are numbered on from file to file, so the files must be read in order. */
    static List<SurveyedFile> of(List<SurveyedFile> files, Period period) {
        long[] seriesBefore = new long[files.size() + 1];
        return IntStream.range(0, files.size())
                .mapToObj(i ->
                        new SurveyedFile(files.get(i).file(), columns(files.get(i)), List.of(), Map.of(), bytesRead -> {
                            SeriesSteps steps = new SeriesSteps(
                                    files.get(i), files.get(i).opener().open(bytesRead), period, seriesBefore[i]);
                            return FileRows.of(steps::next, () -> {
                                seriesBefore[i + 1] = steps.number + 1;
                                steps.close();
                            });
                        }))
                .toList();
    }

    /** The columns other than the item and the start, with the target first. */
    private static List<Column> fields(SurveyedFile file) {
        return file.columns().stream()
                .filter(column -> !Set.of(ITEM, GluonTsFormat.START).contains(column.name()))
                .sorted(Comparator.comparing(column -> !column.name().equals(GluonTsFormat.TARGET)))
                .toList();
    }

    private static boolean hasSteps(Column column) {
        return !column.dimensions().isEmpty()
                && (column.name().equals(GluonTsFormat.TARGET) || column.name().contains("dynamic"));
    }

    private static List<Column> columns(SurveyedFile file) {
        int item = file.positionOf(ITEM);
        List<Column> columns = new ArrayList<>(List.of(
                item < 0 ? Column.of(ITEM, DataTypes.BIGINT()) : file.columns().get(item),
                Column.of("step", DataTypes.BIGINT()),
                Column.of("timestamp", DataTypes.TIMESTAMP(6))));
        for (Column field : fields(file)) {
            if (columns.stream().anyMatch(column -> column.name().equals(field.name()))) {
                throw Source.invalid("'%s' has a field '%s', which explode adds. Rename it."
                        .formatted(file.file().path(), field.name()));
            }
            columns.add(
                    hasSteps(field)
                            ? Column.of(
                                    field.name(),
                                    Types.nested(
                                            field.leafType(), field.dimensions().size() - 1))
                            : field);
        }
        return columns;
    }

    @Override
    public @Nullable InternalRow next() throws IOException {
        while (step == steps) {
            GenericRow row = (GenericRow) series.next();
            if (row == null) {
                return null;
            }
            begin(row);
        }
        GenericRow row = new GenericRow(3 + fields.size());
        row.setField(0, item);
        row.setField(1, (long) step);
        row.setField(2, Timestamp.fromLocalDateTime(period.after(start, step)));
        for (int i = 0; i < fields.size(); i++) {
            Column field = fields.get(i);
            row.setField(
                    3 + i,
                    hasSteps(field) ? at(values.get(i), field.dimensions().size(), field) : values.get(i));
        }
        step++;
        return row;
    }

    private void begin(GenericRow row) {
        number++;
        values.clear();
        fields.forEach(field -> values.add(row.getField(file.positionOf(field.name()))));
        item = file.positionOf(ITEM) < 0 ? (Object) number : row.getField(file.positionOf(ITEM));
        if (!(row.getField(file.positionOf(GluonTsFormat.START)) instanceof Timestamp first)) {
            throw invalid(GluonTsFormat.START, "is missing. Give each series its start.");
        }
        start = first.toLocalDateTime();
        step = 0;
        steps = length(values.get(0), fields.get(0).dimensions().size());
    }

    private static int length(@Nullable Object value, int depth) {
        if (!(value instanceof GenericArray array)) {
            return 0;
        }
        return depth == 1 || array.size() == 0 ? array.size() : length(array.toObjectArray()[0], depth - 1);
    }

    private @Nullable Object at(@Nullable Object value, int depth, Column field) {
        if (!(value instanceof GenericArray array)) {
            return null;
        }
        if (depth > 1) {
            return new GenericArray(Stream.of(array.toObjectArray())
                    .map(inner -> at(inner, depth - 1, field))
                    .toArray());
        }
        if (array.size() != steps) {
            throw invalid(
                    field.name(),
                    "has %s, and the target %d. Cut them to one length, or import without explode."
                            .formatted(Wording.count(array.size(), "step"), steps));
        }
        return array.toObjectArray()[step];
    }

    private WindrowException invalid(String field, String problemAndFix) {
        return Source.invalid("In series %d of '%s', column '%s' %s"
                .formatted(number, file.file().path(), field, problemAndFix));
    }

    @Override
    public void close() throws IOException {
        series.close();
    }
}

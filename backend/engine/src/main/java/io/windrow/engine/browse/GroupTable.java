package io.windrow.engine.browse;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Group;
import io.windrow.engine.quality.Finding;
import io.windrow.engine.quality.QualityReport;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All of a version's groups, a list for each property, so that a browser can sort and filter them itself.
 *
 * @param first each group's first order value
 * @param labelColumn {@code task}, or else the first text column
 * @param labelOf for each group, the index in {@code labels} of its first row's text, or -1
 * @param measures those of the last quality check, to four digits
 * @param findings null before the first check
 * @param gaps where each group's order values jump, or null if none do
 */
public record GroupTable(
        List<JsonNode> keys,
        List<Number> first,
        List<Long> rows,
        @Nullable String labelColumn,
        List<String> labels,
        List<Integer> labelOf,
        Map<String, List<@Nullable Float>> measures,
        @Nullable List<Finding> findings,
        @Nullable List<List<Group.Gap>> gaps) {
    /** A browser cannot scroll through many more groups than this. */
    private static final int MOST_GROUPS = 250_000;

    private static final int MOST_GAPS = 1_000_000;

    private static final String TASK = "task";
    private static final MathContext DIGITS = new MathContext(4);

    /** Takes the groups, and a way to read their rows with some columns or with all. */
    public static GroupTable of(
            BatchSource groupRows,
            Function<@Nullable List<String>, BatchSource> rowsOf,
            @Nullable QualityReport report,
            ColumnCache cache) {
        if (groupRows.rows() > MOST_GROUPS) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "There are %d groups, and a gallery shows up to %d. Narrow the dataset with query.where."
                            .formatted(groupRows.rows(), MOST_GROUPS));
        }
        List<Group> groups = Group.list(groupRows, cache);
        long gaps = groups.stream().mapToLong(group -> group.gaps().size()).sum();
        if (gaps > MOST_GAPS) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "The groups have %d gaps, and a gallery takes up to %d. Narrow the dataset with query.where."
                            .formatted(gaps, MOST_GAPS));
        }
        String labelColumn = labelColumn(groupRows, rowsOf.apply(null));
        Map<String, Integer> labels = new LinkedHashMap<>();
        List<Integer> labelOf = new ArrayList<>(Collections.nCopies(groups.size(), -1));
        if (labelColumn != null) {
            Slots slots = new Slots(RowRange.pick(rowsOf.apply(List.of(labelColumn)), firstRows(groups)), cache);
            for (int group = 0; group < groups.size(); group++) {
                String text = Signals.text(slots, group, DataTypes.STRING());
                labelOf.set(group, text == null ? -1 : labels.computeIfAbsent(text, unused -> labels.size()));
            }
        }
        return new GroupTable(
                groups.stream().map(Group::key).toList(),
                groups.stream().map(Group::firstOrder).toList(),
                groups.stream().map(Group::rows).toList(),
                labelColumn,
                List.copyOf(labels.keySet()),
                labelOf,
                report == null ? Map.of() : measures(report),
                report == null ? null : report.findings(),
                gaps == 0 ? null : groups.stream().map(Group::gaps).toList());
    }

    private static @Nullable String labelColumn(BatchSource groups, BatchSource rows) {
        Set<String> keys = groups.plan(0, 0).stream().map(OutputColumn::name).collect(Collectors.toSet());
        return OutputColumn.stored(rows.plan(0, 0)).stream()
                .filter(column -> Types.isText(column.type()) && !keys.contains(column.name()))
                .map(Column::name)
                .min(Comparator.comparing(name -> !name.equals(TASK)))
                .orElse(null);
    }

    private static long[] firstRows(List<Group> groups) {
        long[] rows = new long[groups.size()];
        for (int group = 1; group < rows.length; group++) {
            rows[group] = rows[group - 1] + groups.get(group - 1).rows();
        }
        return rows;
    }

    private static Map<String, List<@Nullable Float>> measures(QualityReport report) {
        Map<String, List<@Nullable Float>> measures = new TreeMap<>();
        int groups = report.groups().size();
        for (int group = 0; group < groups; group++) {
            for (Map.Entry<String, Double> measure :
                    report.groups().get(group).measures().entrySet()) {
                measures.computeIfAbsent(measure.getKey(), name -> new ArrayList<>(Collections.nCopies(groups, null)))
                        .set(
                                group,
                                BigDecimal.valueOf(measure.getValue())
                                        .round(DIGITS)
                                        .floatValue());
            }
        }
        measures.remove("rows");
        return measures;
    }
}

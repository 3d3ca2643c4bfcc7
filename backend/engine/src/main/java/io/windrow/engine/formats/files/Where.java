package io.windrow.engine.formats.files;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An import's {@code options.where}. It rules out files by their folders alone, and then filters the rows of the rest. */
public final class Where {
    public static final Option OPTION = Option.of(
                    "where",
                    Option.ValueType.TEXT,
                    "A SQL condition on the rows. Folders that it rules out are not opened")
            .checkedEarlyBy(Where::check);

    private final @Nullable String sql;
    /** For each set of folder keys, the part of the condition that can be tested with those keys alone. */
    private final Map<List<Column>, Filter> demands = new HashMap<>();
    /** Folder keys that are also columns in the files, with other values than the folder's name has. */
    private final Set<String> misleading = new HashSet<>();

    Where(Options options) {
        this.sql = options.get(OPTION, String.class, any -> true, "a SQL condition, such as year >= 2024");
    }

    /** Refuses text that is not a SQL condition. It does not check column names. */
    private static void check(Options options) {
        Where where = new Where(options);
        if (where.isSet()) {
            var unused = where.parse(Filter::parsePartly, List.of());
        }
    }

    boolean isSet() {
        return sql != null;
    }

    /** The files whose folder names allow a matching row. No file is opened. */
    List<SourceFile> possible(List<SourceFile> files, FolderKeys keys) {
        return isSet() ? files.stream().filter(file -> allows(keys.of(file))).toList() : files;
    }

    private boolean allows(List<FolderKeys.Key> all) {
        List<FolderKeys.Key> keys = all.stream()
                .filter(key -> !misleading.contains(key.column().name()))
                .toList();
        List<Column> columns = keys.stream().map(FolderKeys.Key::column).toList();
        Filter demand = demands.computeIfAbsent(columns, unused -> parse(Filter::parsePartly, columns));
        return matching(demand, columns)
                .test(GenericRow.of(keys.stream().map(FolderKeys.Key::value).toArray()));
    }

    /**
     * Whether folders may have been ruled out wrongly. A file's own column wins over a folder key of the same name,
     * and usually has the same value. If a file's first row differs from its folder, that key is no longer used to
     * rule out folders.
     */
    boolean wasMisled(List<SurveyedFile> files, FolderKeys keys) throws IOException {
        Set<String> used = new HashSet<>();
        demands.values().forEach(demand -> demand.columns().forEach(used::add));
        boolean wasMisled = false;
        for (SurveyedFile file : files) {
            for (FolderKeys.Key key : keys.of(file.file())) {
                String name = key.column().name();
                if (used.contains(name) && !misleading.contains(name) && contradicts(file, key)) {
                    wasMisled |= misleading.add(name);
                }
            }
        }
        return wasMisled;
    }

    private static boolean contradicts(SurveyedFile file, FolderKeys.Key key) throws IOException {
        int position = file.positionOf(key.column().name());
        if (position < 0) {
            return false;
        }
        try (FileRows rows = file.open()) {
            InternalRow first = rows.next();
            if (first == null) {
                return false;
            }
            JsonNode own = ValueWriter.toJson(
                    first, position, file.columns().get(position).type());
            return key.value() == null
                    ? !own.isNull()
                    : !own.isValueNode() || !own.asString().equals(key.value().toString());
        }
    }

    /** The condition as a test of rows that have these columns. */
    Predicate<InternalRow> rowTest(List<Column> columns) {
        return isSet() ? matching(parse(Filter::parse, columns), columns) : row -> true;
    }

    WindrowException rulesOutAll(List<SourceFile> files) {
        return Options.invalid(
                OPTION.name(),
                "is \"%s\", which rules out every folder, from '%s' to '%s'. Check its values."
                        .formatted(
                                Wording.brief(sql),
                                files.get(0).path(),
                                files.get(files.size() - 1).path()));
    }

    private static Predicate<InternalRow> matching(Filter filter, List<Column> columns) {
        Filter.Test test = filter.bind(columns.stream().map(Column::name).toList()::indexOf);
        return row -> test.on(row) == Filter.Truth.TRUE;
    }

    private Filter parse(BiFunction<String, RowType, Filter> parser, List<Column> columns) {
        RowType.Builder type = RowType.builder();
        columns.forEach(column -> type.field(
                column.name(), column.type().equals(Widening.ALWAYS_NULL) ? DataTypes.STRING() : column.type()));
        try {
            return parser.apply(String.valueOf(sql), type.build());
        } catch (IllegalArgumentException e) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/options/" + OPTION.name(),
                    "options.where is wrong. " + e.getMessage());
        }
    }
}

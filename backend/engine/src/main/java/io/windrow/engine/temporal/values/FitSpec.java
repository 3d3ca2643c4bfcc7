package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.written.WrittenFit;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A checked {@code fit}: what to learn from the rows that are known at the cutoff.
 *
 * @param columns the columns that get statistics
 * @param texts the columns that the tokenizer is trained on
 * @param categories the ids of the columns that some value encodes as a category; filled while the spec is checked
 */
public record FitSpec(
        long cutoff,
        boolean isSampled,
        List<TableSpec.Cell> columns,
        List<TableSpec.Cell> texts,
        int vocabularySize,
        int leastFrequency,
        Set<String> categories) {
    public static FitSpec read(@Nullable WrittenFit written, SpecNode at, TableGraph schema) {
        WrittenFit fit = Objects.requireNonNullElse(written, new WrittenFit(null, null, null, null));
        WrittenFit.FitTokenizer tokenizer =
                Objects.requireNonNullElse(fit.tokenizer(), new WrittenFit.FitTokenizer(Map.of(), null, null));
        SpecNode texts = at.field("tokenizer").field("columns");
        if (fit.tokenizer() != null && tokenizer.columns().isEmpty()) {
            texts.expected("the text columns by table, such as {\"orders\": [\"note\"]}");
        }
        return new FitSpec(
                Objects.requireNonNullElse(
                        Reading.optional(fit.cutoff(), at.field("cutoff"), schema.ticks()::time), Long.MAX_VALUE),
                fit.scope() == WrittenFit.Scope.SAMPLED,
                cells(
                        SpecRecords.orEmpty(fit.columns()),
                        at.field("columns"),
                        schema,
                        KeyCodec::isOrderable,
                        "numbers, text or times"),
                cells(tokenizer.columns(), texts, schema, Types::isText, "text"),
                Objects.requireNonNullElse(tokenizer.vocabSize(), 8000),
                Objects.requireNonNullElse(tokenizer.minFrequency(), 2),
                new TreeSet<>());
    }

    private static List<TableSpec.Cell> cells(
            Map<String, List<String>> byTable,
            SpecNode at,
            TableGraph schema,
            Predicate<DataType> fits,
            String expected) {
        List<TableSpec.Cell> cells = new ArrayList<>();
        byTable.forEach((name, columns) -> Reading.attempt(() -> schema.table(name, at.field(name)))
                .ifPresent(table -> Reading.items(
                                columns,
                                at.field(name),
                                (column, item) -> Reading.column(column, item, table.snapshot(), fits, expected))
                        .stream()
                        .distinct()
                        .forEach(column -> cells.add(table.cell(column, true)))));
        return cells;
    }

    /** Identifies a cell's column among those of all tables. */
    public static String id(TableSpec.Cell cell) {
        return cell.table().number() + "." + cell.slot();
    }

    /** Applies a value's {@code encode} to the plain value of its column. */
    Value encoded(String written, SpecNode field, TableSpec.Cell cell, Value plain) {
        String encoding = Reading.choice(written, field, "standard", "category", "tokens");
        boolean isTokens = encoding.equals("tokens");
        String id = id(cell);
        if ((isTokens ? texts : columns).stream().map(FitSpec::id).noneMatch(id::equals)) {
            throw Fault.UNKNOWN_NAME.at(
                    field,
                    "is '%s', but column '%s' of table '%s' is not fitted. List it in %s."
                            .formatted(
                                    encoding,
                                    cell.column().name(),
                                    cell.table().name(),
                                    isTokens ? "fit.tokenizer.columns" : "fit.columns"));
        }
        if (isTokens) {
            return new Value(
                    DataTypes.ARRAY(DataTypes.INT()), scope -> scope.fit().tokens(cell, scope.row()));
        }
        boolean isCategory = encoding.equals("category");
        if (isCategory) {
            categories.add(id);
        } else if (!Scalars.isNumber(cell.type())) {
            throw Fault.BAD_TYPE.at(
                    field,
                    "is 'standard', for a column of type %s. Use it on numbers."
                            .formatted(Types.describe(cell.type())));
        }
        return new Value(isCategory ? DataTypes.BIGINT() : DataTypes.DOUBLE(), scope -> {
            Object value = plain.formula().of(scope);
            return value == null
                    ? null
                    : isCategory
                            ? (Object) scope.fit().column(id).rank(value)
                            : (Object) scope.fit().column(id).standardized(value);
        });
    }
}

package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;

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
    public static FitSpec read(SpecNode fit, TableGraph schema) {
        Reading.only(fit, "cutoff", "columns", "scope", "tokenizer");
        SpecNode tokenizer = fit.field("tokenizer");
        Reading.only(tokenizer, "columns", "vocab_size", "min_frequency");
        if (tokenizer.isPresent() && tokenizer.field("columns").json().isEmpty()) {
            tokenizer.field("columns").expected("the text columns by table, such as {\"orders\": [\"note\"]}");
        }
        return new FitSpec(
                Objects.requireNonNullElse(Reading.optional(fit.field("cutoff"), schema.ticks()::time), Long.MAX_VALUE),
                Reading.attempt(() -> Reading.choice(fit.field("scope"), "all", "sampled"))
                        .orElse("")
                        .equals("sampled"),
                cells(fit.field("columns"), schema, KeyCodec::isOrderable, "numbers, text or times"),
                cells(tokenizer.field("columns"), schema, Types::isText, "text"),
                Objects.requireNonNullElse(tokenizer.field("vocab_size").optionalInteger(3, 1 << 18), 8000L)
                        .intValue(),
                Objects.requireNonNullElse(tokenizer.field("min_frequency").optionalInteger(1, Integer.MAX_VALUE), 2L)
                        .intValue(),
                new TreeSet<>());
    }

    private static List<TableSpec.Cell> cells(
            SpecNode byTable, TableGraph schema, Predicate<DataType> fits, String expected) {
        return Reading.members(byTable, (name, list) -> {
                    TableSpec table = schema.table(list, name);
                    return Reading.items(list, item -> Reading.column(item, table.snapshot(), fits, expected)).stream()
                            .distinct()
                            .map(column -> table.cell(column, true))
                            .toList();
                })
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Identifies a cell's column among those of all tables. */
    public static String id(TableSpec.Cell cell) {
        return cell.table().number() + "." + cell.slot();
    }

    Value encoded(SpecNode field, TableSpec.Cell cell, Value plain) {
        String encoding = Reading.choice(field, "standard", "category", "tokens");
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

package io.windrow.engine.temporal.scalars;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Ways to read a spec so that a fault gives up only the part that it is in. */
public final class Reading {
    private Reading() {}

    /** Its fault has been noted. */
    public static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Abandoned() {
            super(null, null, false, false);
        }
    }

    public static <T> Optional<T> attempt(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (Abandoned e) {
            return Optional.empty();
        }
    }

    /** For a value that is null after a fault. */
    public static <T> T need(@Nullable T value) {
        if (value == null) {
            throw new Abandoned();
        }
        return value;
    }

    public static <T> @Nullable T optional(SpecNode field, Function<SpecNode, T> reader) {
        return field.isPresent() ? attempt(() -> reader.apply(field)).orElse(null) : null;
    }

    /** The members that could be read, in the spec's order. */
    public static <T> Map<String, T> members(SpecNode object, BiFunction<String, SpecNode, T> reader) {
        Map<String, T> read = new LinkedHashMap<>();
        object.members()
                .forEach((name, field) ->
                        attempt(() -> reader.apply(name, field)).ifPresent(value -> read.put(name, value)));
        return read;
    }

    public static <T> List<T> items(SpecNode list, Function<SpecNode, T> reader) {
        return list.items().stream()
                .flatMap(item -> attempt(() -> reader.apply(item)).stream())
                .toList();
    }

    public static void only(SpecNode object, String... names) {
        object.members().forEach((name, field) -> {
            if (field.isPresent() && !List.of(names).contains(name)) {
                Fault.UNSUPPORTED.note(field, "is not supported. Use %s.".formatted(String.join(", ", names)));
            }
        });
    }

    /** The first is the default. */
    public static String choice(SpecNode field, String... choices) {
        String chosen = field.textOr(choices[0]);
        if (!List.of(choices).contains(chosen)) {
            throw Fault.UNSUPPORTED.at(
                    field, "is '%s'. Use one of %s.".formatted(Wording.brief(chosen), String.join(", ", choices)));
        }
        return chosen;
    }

    /** One of the things declared. One that is declared but was not read has had its fault noted. */
    public static <T> T named(
            SpecNode field, String name, String thing, Collection<String> declared, Map<String, T> read) {
        if (!declared.contains(name)) {
            throw Fault.UNKNOWN_NAME.at(
                    field,
                    "names '%s', which is no %s. %s"
                            .formatted(
                                    Wording.brief(name),
                                    thing,
                                    declared.isEmpty()
                                            ? "Declare it first."
                                            : "Choose from " + Wording.names(declared) + "."));
        }
        return need(read.get(name));
    }

    public static Column column(SpecNode field, TableSnapshot table, Predicate<DataType> fits, String expected) {
        String name = need(field.text());
        if (!table.columnNames().contains(name)) {
            throw Fault.UNKNOWN_NAME.at(
                    field,
                    "names '%s', which is no column of '%s'. Choose from %s."
                            .formatted(
                                    Wording.brief(name), table.source().table(), Wording.names(table.columnNames())));
        }
        Column column = table.column(name);
        if (column.isCamera()
                || column.type().asSQLString().matches("(.*[<, ])?BLOB\\b.*")
                || !fits.test(column.type())) {
            throw Fault.BAD_TYPE.at(
                    field,
                    "names '%s', of type %s. Give a column of %s."
                            .formatted(name, Types.describe(column.type()), expected));
        }
        return column;
    }

    public static Column column(SpecNode field, TableSnapshot table) {
        return column(field, table, any -> true, "values, not of cameras or blobs");
    }

    public static Column timeColumn(SpecNode field, TableSnapshot table) {
        return column(field, table, Ticks::isTime, "dates, timestamps or integers that count time since 1970");
    }

    public static EpochUnit timeUnit(SpecNode table) {
        return Objects.requireNonNullElse(table.field("time_unit").oneOf(EpochUnit.values()), EpochUnit.S);
    }
}

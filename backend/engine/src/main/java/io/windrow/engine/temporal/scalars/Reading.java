package io.windrow.engine.temporal.scalars;

import io.windrow.engine.spec.SpecField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Helps to check a spec part by part. A fault is noted at its place, and {@link Abandoned} then ends the check of that part
 * only, so that one answer lists the faults of all parts.
 */
public final class Reading {
    private Reading() {}

    /** Ends the check of one part of a spec. Its fault has already been noted. */
    public static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Abandoned() {
            super(null, null, false, false);
        }
    }

    /** Checks one part. The result is empty if that was abandoned. */
    public static <T> Optional<T> attempt(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (Abandoned e) {
            return Optional.empty();
        }
    }

    /** Abandons the current part if another that it depends on was abandoned, and so is null. */
    public static <T> T need(@Nullable T value) {
        if (value == null) {
            throw new Abandoned();
        }
        return value;
    }

    /** Text that the record allows to be absent, but that this sort of value needs. */
    public static String required(@Nullable String text, SpecNode at) {
        if (text == null) {
            at.expected("text");
        }
        return need(text);
    }

    /** Checks an optional field. The result is null if it is absent or was abandoned. */
    public static <W, T> @Nullable T optional(@Nullable W written, SpecNode at, BiFunction<W, SpecNode, T> checker) {
        return written == null
                ? null
                : attempt(() -> checker.apply(written, at)).orElse(null);
    }

    /** Checks each member of an object, and returns those that were not abandoned, in the spec's order. */
    public static <W, T> Map<String, T> members(
            @Nullable Map<String, W> written, SpecNode at, BiFunction<W, SpecNode, T> checker) {
        Map<String, T> checked = new LinkedHashMap<>();
        SpecRecords.orEmpty(written)
                .forEach((name, member) -> attempt(() -> checker.apply(member, at.field(name)))
                        .ifPresent(value -> checked.put(name, value)));
        return checked;
    }

    /** The same for the items of a list. */
    public static <W, T> List<T> items(@Nullable List<W> written, SpecNode at, BiFunction<W, SpecNode, T> checker) {
        List<T> checked = new ArrayList<>();
        at.forEach(
                written,
                (item, place) -> attempt(() -> checker.apply(item, place)).ifPresent(checked::add));
        return checked;
    }

    /** Refuses the fields of a record that this sort of value does not use. */
    public static void only(SpecNode at, String... names) {
        at.refuseFieldsBut(List.of(names));
    }

    /** Checks text whose choices the API does not publish as an enum. The first choice is the default. */
    public static String choice(@Nullable String written, SpecNode at, String... choices) {
        String chosen = written == null || !at.isSound() ? choices[0] : written;
        if (!List.of(choices).contains(chosen)) {
            throw Fault.UNSUPPORTED.at(
                    at, "is '%s'. Use one of %s.".formatted(Wording.brief(chosen), String.join(", ", choices)));
        }
        return chosen;
    }

    /** Looks up a declared name. If it is not in {@code read}, its own fault has been noted, so no other is. */
    public static <T> T named(
            String name, SpecNode field, String thing, Collection<String> declared, Map<String, T> read) {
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

    public static Column column(
            String name, SpecNode field, TableSnapshot table, Predicate<DataType> fits, String expected) {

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

    public static Column column(String name, SpecNode field, TableSnapshot table) {
        return column(name, field, table, any -> true, "values, not of cameras or blobs");
    }

    public static Column timeColumn(String name, SpecNode field, TableSnapshot table) {
        return column(name, field, table, Ticks::isTime, "dates, timestamps or integers that count time since 1970");
    }

    /** Seconds by default. A wrong unit has the code {@code BAD_TYPE}, unlike a wrong choice of any other enum. */
    public static EpochUnit timeUnit(@Nullable EpochUnit written, SpecNode at) {
        if (!at.isSound()) {
            at.expected("one of "
                    + Wording.names(Stream.of(EpochUnit.values())
                            .map(SpecField::spelling)
                            .toList()));
        }
        return Objects.requireNonNullElse(written, EpochUnit.S);
    }
}

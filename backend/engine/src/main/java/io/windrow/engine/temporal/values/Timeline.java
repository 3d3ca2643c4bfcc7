package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.written.WrittenSpec;
import io.windrow.engine.value.Texts;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/**
 * Several lists of events merged into one, ordered by time, then by the list's name, then by key.
 *
 * @param events sorted by the UTF-8 bytes of their names
 */
public record Timeline(Map<BinaryString, Events> events, int limit, boolean isPacked) {
    public static final DataType TYPE = DataTypes.ARRAY(RowType.builder()
            .field("name", DataTypes.STRING())
            .field("position", DataTypes.INT())
            .build());

    private record Entry(long time, BinaryString name, int position, Events events, int row) {}

    public static Timeline read(
            WrittenSpec.EventTimeline written, SpecNode field, Collection<String> declared, Map<String, Events> all) {
        Map<BinaryString, Events> events = new TreeMap<>();
        field.field("events")
                .forEach(
                        written.events(),
                        (name, item) -> events.put(
                                Texts.stored(name), Reading.named(name, item, "list of events", declared, all)));
        if (events.isEmpty()) {
            field.field("events").expected("the names of the lists of events to merge");
        }
        boolean isPacked = Boolean.TRUE.equals(written.pack());
        if (isPacked
                && events.values().stream()
                        .allMatch(list -> list.fields().tokenized().isEmpty())) {
            Fault.BAD_TYPE.note(
                    field.field("pack"),
                    "needs tokens, and no field of its events has them. Give one encode \"tokens\".");
        }
        return new Timeline(events, Objects.requireNonNullElse(written.maxEvents(), Integer.MAX_VALUE), isPacked);
    }

    private List<Entry> entries(Value.Scope scope) {
        List<Entry> entries = new ArrayList<>();
        events.forEach((name, list) -> {
            int[] rows = list.chosen(scope);
            for (int nth = Math.max(0, rows.length - limit); nth < rows.length; nth++) {
                entries.add(new Entry(
                        scope.data().index(list.rows().table()).time(rows[nth]),
                        name,
                        list.position(nth, rows.length),
                        list,
                        rows[nth]));
            }
        });
        // They were added by name and key, which a stable sort keeps.
        entries.sort(Comparator.comparingLong(Entry::time));
        return entries.subList(Math.max(0, entries.size() - limit), entries.size());
    }

    public GenericArray of(Value.Scope scope) {
        return new GenericArray(entries(scope).stream()
                .map(entry -> GenericRow.of(entry.name(), entry.position()))
                .toArray());
    }

    public int size(Value.Scope scope) {
        return entries(scope).size();
    }

    private Stream<InternalArray> pieces(Value.Scope scope) {
        return entries(scope).stream()
                .flatMap(entry -> entry.events().fields().tokenized().stream()
                        .map(cell -> scope.fit().tokens(cell, entry.row())))
                .filter(Objects::nonNull);
    }

    public GenericArray tokens(Value.Scope scope) {
        IntArrayList tokens = new IntArrayList();
        pieces(scope).forEach(piece -> tokens.addElements(tokens.size(), piece.toIntArray()));
        return new GenericArray(tokens.toIntArray());
    }

    /** The sample's length for a token budget: its tokens if the timeline is packed, or else its events. */
    public int length(Value.Scope scope) {
        return isPacked ? pieces(scope).mapToInt(InternalArray::size).sum() : size(scope);
    }
}

package io.windrow.engine.windows;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Checks a spec's {@code curation} against its table. */
final class CurationReader {
    private final KnownColumns known;
    private final List<Column> groupKey;
    private final OrderKey order;
    /** The keys, and the columns that are served as cameras. */
    private final Set<String> uneditable;

    private final KeyCodec codec;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Group(byte[] key, JsonNode json) {}

    CurationReader(KnownColumns known, List<Column> groupKey, OrderKey order, Set<String> uneditable) {
        this.order = order;
        this.known = known;
        this.groupKey = groupKey;
        this.uneditable = uneditable;
        this.codec = new KeyCodec(groupKey.stream().map(Column::type).toList());
    }

    GroupEdits read(Curation curation, SpecNode at) {
        GroupEdits edits = new GroupEdits(
                new TreeMap<>(Arrays::compareUnsigned),
                new TreeMap<>(Arrays::compareUnsigned),
                new TreeMap<>(Arrays::compareUnsigned),
                known,
                new TreeMap<>(Arrays::compareUnsigned));
        each(
                curation.exclude(),
                at.field("exclude"),
                (edit, place, group) -> edits.exclusions().put(group.key(), group.json()));
        each(
                curation.trim(),
                at.field("trim"),
                (edit, place, group) ->
                        edits.trims().put(group.key(), stretch(group, edit.first(), edit.last(), place)));
        each(curation.relabel(), at.field("relabel"), (edit, place, group) -> {
            GroupEdits.Relabel relabel = relabel(edit, place, group);
            if (relabel != null) {
                edits.relabels()
                        .computeIfAbsent(group.key(), key -> new ArrayList<>())
                        .add(relabel);
            }
        });
        each(
                curation.skip(),
                at.field("skip"),
                (edit, place, group) -> edits.skips()
                        .computeIfAbsent(group.key(), key -> new ArrayList<>())
                        .add(stretch(group, edit.first(), edit.last(), place)));
        return edits;
    }

    private interface EditVisitor<E> {
        void visit(E edit, SpecNode at, Group group);
    }

    /** Visits the edits whose group is a valid key. */
    private <E extends Curation.Edit> void each(@Nullable List<E> edits, SpecNode list, EditVisitor<E> visitor) {
        list.forEach(edits, (edit, at) -> {
            Group group = group(edit.group(), at.field("group"));
            if (group != null) {
                visitor.visit(edit, at, group);
            }
        });
    }

    private @Nullable Group group(JsonNode written, SpecNode field) {
        List<JsonNode> parts = written.isArray() ? written.valueStream().toList() : List.of(written);
        if (parts.size() != groupKey.size() || parts.stream().anyMatch(part -> part.isNull() || part.isMissingNode())) {
            field.expected(
                    groupKey.isEmpty()
                            ? "[], the key of the only group"
                            : "a group's key: a value for "
                                    + Wording.names(
                                            groupKey.stream().map(Column::name).toList()));
            return null;
        }
        GenericRow key = new GenericRow(parts.size());
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        for (int i = 0; i < parts.size(); i++) {
            try {
                key.setField(
                        i, ValueReader.fromJson(parts.get(i), groupKey.get(i).type()));
            } catch (IllegalArgumentException e) {
                field.item(i)
                        .expected(e.getMessage() + ", as " + groupKey.get(i).name() + " holds");
                return null;
            }
            json.add(ValueWriter.toJson(key, i, groupKey.get(i).type()));
        }
        codec.encode(key);
        return new Group(codec.key(), json.size() == 1 ? json.get(0) : json);
    }

    private GroupEdits.Stretch stretch(Group group, @Nullable JsonNode from, @Nullable JsonNode to, SpecNode edit) {
        long first = Objects.requireNonNullElse(order.read(from, edit.field("first")), Long.MIN_VALUE);
        long last = Objects.requireNonNullElse(order.read(to, edit.field("last")), Long.MAX_VALUE);
        if (first > last) {
            edit.field("first")
                    .reject("is %s, after last, which is %s. Swap them."
                            .formatted(order.spell(first), order.spell(last)));
        }
        return new GroupEdits.Stretch(group.json(), first, last);
    }

    /** The column need not be served, so that a derived version may serve fewer. */
    private GroupEdits.@Nullable Relabel relabel(Curation.Relabel edit, SpecNode at, Group group) {
        String name = edit.column();
        List<String> choices = known.all().stream()
                .filter(column ->
                        !uneditable.contains(column.name()) && !column.type().is(DataTypeRoot.BLOB))
                .map(Column::name)
                .toList();
        if (!choices.contains(name)) {
            at.field("column")
                    .expected("a column of curation.columns, or one that is no key, camera or blob: "
                            + Wording.names(choices));
            return null;
        }
        try {
            if (edit.value().isMissingNode()) {
                throw new IllegalArgumentException("the new value");
            }
            return new GroupEdits.Relabel(
                    stretch(group, edit.first(), edit.last(), at), name, Fill.parse(edit.value(), known.column(name)));
        } catch (IllegalArgumentException e) {
            at.field("value").expected(e.getMessage() + " for column '" + name + "'");
            return null;
        }
    }
}

package io.windrow.engine.curation;

import static io.windrow.engine.spec.SpecRecords.orEmpty;
import static io.windrow.engine.spec.SpecRecords.unlessEmpty;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The {@code curation} of a spec, as it is written. */
public record Curation(
        @Nullable List<Exclusion> exclude,
        @Nullable List<Trim> trim,
        @Nullable List<Relabel> relabel,

        @Doc("Columns that the table lacks, which relabels fill") @Nullable
        Map<String, AddedColumn> columns,

        @Doc("Stretches that give no anchor") @Nullable List<Skip> skip) {
    /** The name of this record's field in a spec. */
    public static final String FIELD = "curation";

    public static final Curation NONE = new Curation(null, null, null, null, null);

    static final String GROUP = "A group's key; a list for a composite one";
    static final String BOUND = "An order value; a time with freq";

    /** An edit of one group. */
    public sealed interface Edit {
        JsonNode group();
    }

    public record Exclusion(
            @Doc(GROUP) JsonNode group, @Nullable String reason) implements Edit {}

    public record Trim(
            @Doc(GROUP) JsonNode group,
            @Doc(BOUND) @Nullable JsonNode first,
            @Doc(BOUND) @Nullable JsonNode last,
            @Nullable String reason)
            implements Edit {}

    public record Relabel(
            @Doc(GROUP) JsonNode group,
            @Doc(BOUND) @Nullable JsonNode first,
            @Doc(BOUND) @Nullable JsonNode last,
            String column,
            @Doc("Of the column's type") JsonNode value,
            @Nullable String reason)
            implements Edit {}

    public record Skip(
            @Doc(GROUP) JsonNode group,
            @Doc(BOUND) @Nullable JsonNode first,
            @Doc(BOUND) @Nullable JsonNode last,
            @Nullable String reason)
            implements Edit {}

    public record AddedColumn(
            AddedType type,

            @Doc("The value of the rows that no relabel covers; by default empty, false or 0")
            @JsonProperty("default")
            @Nullable
            JsonNode byDefault) {}

    /** What an added column holds. */
    public enum AddedType {
        TEXT,
        BOOLEAN,
        INTEGER,
        NUMBER
    }

    /** Reads the value of a spec's {@code curation}, and refuses one of the wrong shape. */
    public static Curation read(JsonNode json) {
        SpecNode at = SpecNode.root(JsonNodeFactory.instance.objectNode().set(FIELD, json))
                .field(FIELD);
        Curation curation = SpecRecords.read(at, Curation.class);
        at.check();
        return curation;
    }

    /** Leaves out each list that is empty. */
    public static Curation of(
            List<Exclusion> exclude,
            List<Trim> trim,
            List<Relabel> relabel,
            Map<String, AddedColumn> columns,
            List<Skip> skip) {
        return new Curation(
                unlessEmpty(exclude), unlessEmpty(trim), unlessEmpty(relabel), unlessEmpty(columns), unlessEmpty(skip));
    }

    /** The same edits, with each {@code first} and {@code last} converted. */
    public Curation withBounds(UnaryOperator<JsonNode> convert) {
        Function<@Nullable JsonNode, @Nullable JsonNode> bound = given -> given == null ? null : convert.apply(given);
        return of(
                orEmpty(exclude),
                orEmpty(trim).stream()
                        .map(edit -> new Trim(
                                edit.group(), bound.apply(edit.first()), bound.apply(edit.last()), edit.reason()))
                        .toList(),
                orEmpty(relabel).stream()
                        .map(edit -> new Relabel(
                                edit.group(),
                                bound.apply(edit.first()),
                                bound.apply(edit.last()),
                                edit.column(),
                                edit.value(),
                                edit.reason()))
                        .toList(),
                orEmpty(columns),
                orEmpty(skip).stream()
                        .map(edit -> new Skip(
                                edit.group(), bound.apply(edit.first()), bound.apply(edit.last()), edit.reason()))
                        .toList());
    }
}

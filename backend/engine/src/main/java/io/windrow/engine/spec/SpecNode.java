package io.windrow.engine.spec;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place in a spec, at which a fault can be noted. Faults are collected and thrown together by {@link #check}, so that
 * one answer lists each of them beside its field. The values themselves come from the spec's record; see
 * {@link SpecRecords}.
 */
public final class SpecNode {
    private static final int MOST_ERRORS = 50;

    private final JsonNode json;
    private final String pointer;
    private final String path;
    private final Faults faults;

    /**
     * What all places in one spec share.
     *
     * @param malformed the pointers of values that have the wrong shape, and so are placeholders in the record
     * @param usualCode of a fault that is given no other
     * @param unknownFieldCode of an unknown field, or null if one ends the check at once
     */
    private record Faults(
            List<FieldError> errors,
            Set<String> malformed,
            @Nullable String usualCode,
            @Nullable String unknownFieldCode) {
        Faults(@Nullable String usualCode, @Nullable String unknownFieldCode) {
            this(new ArrayList<>(), new HashSet<>(), usualCode, unknownFieldCode);
        }
    }

    private SpecNode(JsonNode json, String pointer, String path, Faults faults) {
        this.json = json;
        this.pointer = pointer;
        this.path = path;
        this.faults = faults;
    }

    public static SpecNode root(JsonNode spec) {
        return root(spec, null, null);
    }

    /**
     * For a kind whose faults each carry a code of its own.
     *
     * @param usualCode of a fault that is given no other
     * @param unknownFieldCode with one, an unknown field that is not null is listed among the faults and ends nothing. Text that is none of an enum's constants gets it too.
     */
    public static SpecNode root(JsonNode spec, @Nullable String usualCode, @Nullable String unknownFieldCode) {
        return new SpecNode(spec, "/spec", "", new Faults(usualCode, unknownFieldCode));
    }

    /** A field of a request that is not a spec. */
    public static SpecNode ofRequest(String field, JsonNode json, String usualCode, String unknownFieldCode) {
        return new SpecNode(json, "/" + field, field, new Faults(usualCode, unknownFieldCode));
    }

    public static String pointerTo(String... names) {
        SpecNode node = root(MissingNode.getInstance());
        for (String name : names) {
            node = node.field(name);
        }
        return node.pointer;
    }

    public SpecNode field(String name) {
        String escaped = name.replace("~", "~0").replace("/", "~1");
        String shown = Wording.brief(name);
        return new SpecNode(
                json.path(name), pointer + "/" + escaped, path.isEmpty() ? shown : path + "." + shown, faults);
    }

    /** An item of a list. The only item of a {@link OneOrMany} list without brackets is at the list's own place. */
    public SpecNode item(int index) {
        return json.isArray()
                ? new SpecNode(json.path(index), pointer + "/" + index, path + "[" + index + "]", faults)
                : this;
    }

    /** Visits the items of the list that was read from here, each with its place. */
    public <T> void forEach(@Nullable List<T> items, BiConsumer<T, SpecNode> visitor) {
        for (int i = 0; items != null && i < items.size(); i++) {
            visitor.accept(items.get(i), item(i));
        }
    }

    /** The same place with only some of its fields. */
    public SpecNode retaining(List<String> names) {
        return new SpecNode(
                json instanceof ObjectNode object ? object.deepCopy().retain(names) : json, pointer, path, faults);
    }

    /** What a message calls this place, such as {@code curation.trim[0].first}. */
    public String path() {
        return path;
    }

    public String pointer() {
        return pointer;
    }

    /** The value as the user wrote it. */
    public JsonNode json() {
        return json;
    }

    /** A null counts as absent. */
    public boolean isPresent() {
        return !json.isMissingNode() && !json.isNull();
    }

    /** Notes a fault. The sentence follows the field's name. It is dropped if it is about a placeholder. */
    public void reject(String sentence) {
        reject(faults.usualCode(), sentence);
    }

    public void reject(@Nullable String code, String sentence) {
        if (faults.malformed().stream().noneMatch(other -> isWithin(pointer, other))) {
            add(new FieldError(pointer, (path.isEmpty() ? "spec" : path) + " " + sentence, code));
        }
    }

    /** Notes a fault in place of those noted so far here and below, which it makes pointless. */
    public void rejectInstead(@Nullable String code, String sentence) {
        faults.errors().removeIf(error -> isWithin(String.valueOf(error.pointer()), pointer));
        faults.malformed().remove(pointer);
        if (faults.errors().size() < MOST_ERRORS) {
            reject(code, sentence);
            faults.malformed().add(pointer);
        }
    }

    /** Notes what should have been given. If the value has the wrong shape, this replaces the more general advice. */
    public void expected(String what) {
        boolean wasMalformed = faults.malformed().remove(pointer);
        if (wasMalformed) {
            faults.errors().removeIf(error -> pointer.equals(error.pointer()));
        }
        reject("is %s. Give %s.".formatted(json.isMissingNode() ? "missing" : Wording.brief(json), what));
        if (wasMalformed) {
            faults.malformed().add(pointer);
        }
    }

    void malformed(String expected) {
        if (faults.errors().size() < MOST_ERRORS) {
            expected(expected);
            faults.malformed().add(pointer);
        }
    }

    /** Notes a value that is none of an enum's constants. */
    void noneOf(List<String> choices) {
        if (json.isString() && faults.unknownFieldCode() != null) {
            rejectInstead(
                    faults.unknownFieldCode(),
                    "is '%s'. Use one of %s.".formatted(Wording.brief(json.asString()), String.join(", ", choices)));
        } else {
            malformed("one of " + Wording.names(choices));
        }
    }

    /** Whether the value here has the wrong shape, so that the record holds a placeholder for it. */
    public boolean isMalformed() {
        return faults.malformed().contains(pointer);
    }

    public void add(FieldError error) {
        if (faults.errors().size() < MOST_ERRORS && !faults.errors().contains(error)) {
            faults.errors().add(error);
        }
    }

    /** Whether no fault has been noted here, or anywhere below. */
    public boolean isSound() {
        return faults.errors().size() < MOST_ERRORS
                && faults.errors().stream().noneMatch(error -> isWithin(String.valueOf(error.pointer()), pointer))
                && faults.malformed().stream().noneMatch(other -> isWithin(pointer, other));
    }

    private static boolean isWithin(String inner, String outer) {
        return inner.equals(outer) || inner.startsWith(outer + "/");
    }

    /** Throws the faults that have been noted anywhere in the spec. */
    public void check() {
        check(ErrorCode.INVALID_SPEC);
    }

    public void check(ErrorCode code) {
        if (!faults.errors().isEmpty()) {
            throw new WindrowException(code, faults.errors());
        }
    }

    /** Throws likewise, but only if this place has a fault. It is for a value that the rest of the check depends on. */
    public void requireSound() {
        if (!isSound()) {
            check();
        }
    }

    /** Refuses the other fields of this object. A kind calls it where only some of a record's components apply. */
    public void refuseFieldsBut(List<String> known) {
        for (String name : json.propertyNames()) {
            if (known.contains(name)) {
                continue;
            }
            SpecNode unknown = field(name);
            if (faults.unknownFieldCode() == null) {
                throw WindrowException.field(
                        ErrorCode.UNKNOWN_FIELD,
                        unknown.pointer,
                        "%s is not a known field. Use %s.".formatted(unknown.path, String.join(", ", known)));
            } else if (unknown.isPresent()) {
                unknown.rejectInstead(
                        faults.unknownFieldCode(), "is not supported. Use %s.".formatted(String.join(", ", known)));
            }
        }
    }

    /** Refuses at once a count above a limit. */
    public void limit(long count, int limit, String unit, String setting) {
        if (count > limit) {
            throw WindrowException.field(
                    ErrorCode.TOO_LARGE,
                    pointer,
                    "%s has %d %s, and %s allows %d. Use fewer.".formatted(path, count, unit, setting, limit));
        }
    }

    /** Parses the SQL condition that was read from here. It is null if there is none or, with a fault noted, if it is wrong. */
    public @Nullable Filter filter(@Nullable String sql, TableSnapshot table) {
        return filter(sql, table.filterable());
    }

    public @Nullable Filter filter(@Nullable String sql, RowType columns) {
        try {
            return sql == null ? null : Filter.parse(sql, columns);
        } catch (IllegalArgumentException e) {
            reject("is not valid. " + e.getMessage());
            return null;
        }
    }
}

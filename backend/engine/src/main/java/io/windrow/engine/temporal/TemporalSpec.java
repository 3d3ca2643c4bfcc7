package io.windrow.engine.temporal;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.anchors.AnchorSource;
import io.windrow.engine.temporal.anchors.Selection;
import io.windrow.engine.temporal.anchors.TimeSplit;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Events;
import io.windrow.engine.temporal.values.FitSpec;
import io.windrow.engine.temporal.values.Label;
import io.windrow.engine.temporal.values.Timeline;
import io.windrow.engine.temporal.values.Values;
import io.windrow.engine.temporal.values.ValuesReader;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A valid {@code temporal} spec.
 *
 *
 * @param json the normal form, without what only tunes the index
 */
record TemporalSpec(
        TableGraph schema,
        Selection selection,
        Values features,
        Map<String, Label> labels,
        Map<String, Events> events,
        @Nullable Timeline timeline,
        Map<String, Neighborhood> neighborhoods,
        FitSpec fit,
        Tuning tuning,
        ObjectNode json) {
    private static final List<String> FIELDS = List.of(
            "tables",
            "links",
            "entity",
            "anchors",
            "require",
            "data_end",
            "splits",
            "split",
            "features",
            "labels",
            "events",
            "timeline",
            "neighborhoods",
            "fit",
            "index",
            "materialize");

    /** What changes no sample. */
    record Tuning(boolean mayBuild, int shards, int threads, boolean materializes) {
        static Tuning read(SpecNode spec) {
            SpecNode index = spec.field("index");
            Reading.only(index, "build", "shards", "threads");
            return new Tuning(
                    !Reading.attempt(() -> Reading.choice(index.field("build"), "if_missing", "never"))
                            .orElse("")
                            .equals("never"),
                    Objects.requireNonNullElse(index.field("shards").optionalInteger(1, 4096), 1L)
                            .intValue(),
                    Objects.requireNonNullElse(index.field("threads").optionalInteger(1, 8), 2L)
                            .intValue(),
                    spec.field("materialize").flag(false));
        }
    }

    static SpecNode root(JsonNode json) {
        return SpecNode.root(json, Fault.BAD_TYPE.name());
    }

    /** The fields that name tables, in the order of a version's sources. */
    static List<SpecNode> references(SpecNode spec) {
        return Stream.concat(
                        new TreeMap<>(spec.field("tables").members()).values().stream(),
                        Stream.of(spec.field("anchors"))
                                .filter(anchors -> anchors.field("table").isPresent()))
                .toList();
    }

    /**
     * Lists every fault at once.
     *
     * @param snapshots by the pointers of the references; one that was not found is absent
     */
    static TemporalSpec read(SpecNode spec, Map<String, TableSnapshot> snapshots) {
        Reading.only(spec, FIELDS.toArray(String[]::new));
        TableGraph schema = Schema.read(spec, snapshots);
        Ticks ticks = schema.ticks();
        TableSpec entity =
                Reading.attempt(() -> entity(spec.field("entity"), schema)).orElse(null);
        AnchorSource anchors = Reading.attempt(() -> AnchorSource.read(
                        spec.field("anchors"),
                        snapshots.get(spec.field("anchors").pointer()),
                        ticks,
                        entity))
                .orElse(null);
        List<TimeSplit> splits = TimeSplit.read(spec.field("splits"), ticks);
        String split = Reading.optional(spec.field("split"), field -> kept(field, spec, anchors));
        if (spec.field("splits").isPresent()
                && spec.field("anchors").field("split").isPresent()) {
            Fault.BAD_SPLIT.note(spec.field("splits"), "is given beside anchors.split. Keep one of them.");
        }
        Long dataEnd = Reading.optional(spec.field("data_end"), ticks::time);
        FitSpec fit = FitSpec.read(spec.field("fit"), schema);
        Tuning tuning = Tuning.read(spec);
        if (entity == null) {
            spec.check();
        }
        TableSpec table = Objects.requireNonNull(entity);
        ValuesReader.Context context = new ValuesReader.Context(schema, new RowSetReader(schema, table), fit);
        TableSpec.Cell availableFrom =
                Reading.optional(spec.field("entity").field("available_from"), field -> table.timeCell(field, false));
        List<RowSet> require =
                Reading.items(spec.field("require"), item -> context.rows().read(item, RowSetReader.Use.SELECTION));
        Optional<Values> features =
                Reading.attempt(() -> context.read(spec.field("features"), table, ValuesReader.Role.FEATURE));
        Map<String, Label> labels =
                Reading.members(spec.field("labels"), (name, field) -> Label.read(field, context, anchors));
        Map<String, Events> events =
                Reading.members(spec.field("events"), (name, field) -> Events.read(field, context));
        Timeline timeline =
                Reading.optional(spec.field("timeline"), field -> Timeline.read(field, spec.field("events"), events));
        Map<String, Neighborhood> neighborhoods =
                Reading.members(spec.field("neighborhoods"), (name, field) -> Neighborhood.read(field, context));
        spec.check();
        return new TemporalSpec(
                schema,
                new Selection(
                        table,
                        availableFrom,
                        Objects.requireNonNull(anchors),
                        require,
                        lookingAhead(require, labels),
                        dataEnd,
                        splits,
                        split),
                features.orElseThrow(),
                labels,
                events,
                timeline,
                neighborhoods,
                fit,
                tuning,
                normalForm(spec.json(), schema, Objects.requireNonNull(anchors)));
    }

    private static TableSpec entity(SpecNode field, TableGraph schema) {
        Reading.only(field, "table", "available_from");
        TableSpec table = schema.table(field.field("table"));
        if (table.key() == null) {
            throw Fault.BAD_LINK.at(field.field("table"), "names a table with no primary_key. Give it one.");
        }
        return table;
    }

    private static String kept(SpecNode field, SpecNode spec, @Nullable AnchorSource anchors) {
        String name = Reading.need(field.text());
        List<String> names = spec.field("splits")
                .json()
                .valueStream()
                .map(split -> split.path("name").asString(""))
                .toList();
        if (!names.contains(name)
                && !(Reading.need(anchors) instanceof AnchorSource.Rows rows && rows.split() != null)) {
            throw Fault.BAD_SPLIT.at(
                    field,
                    "is '%s', which is none of the splits %s. Declare it first.".formatted(Wording.brief(name), names));
        }
        return name;
    }

    private static ObjectNode normalForm(JsonNode given, TableGraph schema, AnchorSource anchors) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        FIELDS.stream()
                .filter(field -> given.hasNonNull(field) && !field.equals("index") && !field.equals("materialize"))
                .forEach(field -> json.set(field, given.get(field).deepCopy()));
        ObjectNode tables = json.putObject("tables");
        schema.tables()
                .forEach((name, table) ->
                        tables.set(name, settled(given.path("tables").path(name), table.query())));
        ObjectNode links = json.putObject("links");
        schema.links()
                .forEach((name, link) -> links.putObject(name)
                        .put("from", link.from().name())
                        .put("column", link.column().name())
                        .put("to", link.to().name()));
        return anchors instanceof AnchorSource.Rows rows
                ? json.set("anchors", settled(given.path("anchors"), rows.query()))
                : json;
    }

    private static ObjectNode settled(JsonNode reference, Query query) {
        ObjectNode json = query.toJson();
        new TreeSet<>(reference.propertyNames())
                .stream()
                        .filter(name -> !Schema.REFERENCE.contains(name) && reference.hasNonNull(name))
                        .filter(name -> !name.equals("time_unit")
                                || !reference.get(name).asString().equals(EpochUnit.S.toString()))
                        .forEach(name -> json.set(name, reference.get(name)));
        return json;
    }

    TableSpec entity() {
        return selection.entity();
    }

    AnchorSource anchors() {
        return selection.anchors();
    }

    /** The windows of labels and of {@code require} that end after the anchor time. */
    private static List<RowSet> lookingAhead(List<RowSet> require, Map<String, Label> labels) {
        return Stream.concat(
                        require.stream(),
                        labels.values().stream().map(Label::rows).filter(Objects::nonNull))
                .filter(rows -> rows.until() > 0)
                .toList();
    }

    List<Column> carry() {
        return anchors() instanceof AnchorSource.Rows rows ? rows.carry() : List.of();
    }

    /** Equal for specs that give the same samples of the same data. */
    String identity() {
        return Digest.of(
                json,
                schema.identities(),
                anchors() instanceof AnchorSource.Rows rows ? rows.query().identity() : "");
    }
}

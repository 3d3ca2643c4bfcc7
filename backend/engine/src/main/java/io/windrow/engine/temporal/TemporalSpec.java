package io.windrow.engine.temporal;

import io.windrow.engine.spec.SpecField;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.spec.TableQuery;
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
import io.windrow.engine.temporal.written.WrittenSpec;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A {@code temporal} spec that has been checked against its tables.
 *
 * @param json the normal form, which leaves out {@code index} and {@code materialize}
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
    /** The settings that change how samples are made, but not what they are. */
    record Tuning(boolean mayBuild, int shards, int threads, boolean materializes) {
        static Tuning of(WrittenSpec written) {
            WrittenSpec.IndexTuning index =
                    Objects.requireNonNullElse(written.index(), new WrittenSpec.IndexTuning(null, null, null));
            return new Tuning(
                    index.build() != WrittenSpec.Build.NEVER,
                    Objects.requireNonNullElse(index.shards(), 1),
                    Objects.requireNonNullElse(index.threads(), 2),
                    Boolean.TRUE.equals(written.materialize()));
        }
    }

    /** A place in a spec that names a table. */
    record Reference(TableQuery query, SpecNode at) {}

    static SpecNode root(JsonNode json) {
        return SpecNode.root(json, Fault.BAD_TYPE.name(), Fault.UNSUPPORTED.name());
    }

    /** In the order of a version's sources: the tables by name, and then the anchor table if there is one. */
    static List<Reference> references(WrittenSpec written, SpecNode spec) {
        List<Reference> references = new ArrayList<>();
        new TreeMap<>(written.tables())
                .forEach((name, table) -> references.add(
                        new Reference(table.query(), spec.field("tables").field(name))));
        if (written.anchors().table() != null) {
            references.add(new Reference(written.anchors().query(), spec.field("anchors")));
        }
        return references;
    }

    /** For the sampling benchmark, which starts from JSON. */
    static List<SpecNode> references(SpecNode spec) {
        return references(SpecRecords.read(spec, WrittenSpec.class), spec).stream()
                .map(Reference::at)
                .toList();
    }

    /** For the sampling benchmark, which starts from JSON. */
    static TemporalSpec read(SpecNode spec, Map<String, TableSnapshot> snapshots) {
        return check(SpecRecords.read(spec, WrittenSpec.class), spec, snapshots);
    }

    /**
     * Throws every fault at once.
     *
     * @param snapshots by the pointers of the references; one that was not found is absent
     */
    static TemporalSpec check(WrittenSpec written, SpecNode spec, Map<String, TableSnapshot> snapshots) {
        TableGraph schema = Schema.read(written, spec, snapshots);
        Ticks ticks = schema.ticks();
        TableSpec entity = Reading.optional(
                written.entity().table(), spec.field("entity").field("table"), (name, at) -> entity(name, at, schema));
        AnchorSource anchors = Reading.optional(
                written.anchors(),
                spec.field("anchors"),
                (given, at) -> AnchorSource.read(given, at, snapshots.get(at.pointer()), ticks, entity));
        List<TimeSplit> splits = TimeSplit.read(written.splits(), spec.field("splits"), ticks);
        String split = Reading.optional(
                written.split(), spec.field("split"), (name, at) -> keptSplit(name, at, written, anchors));
        if (written.splits() != null && written.anchors().split() != null) {
            Fault.BAD_SPLIT.note(spec.field("splits"), "is given beside anchors.split. Keep one of them.");
        }
        Long dataEnd = Reading.optional(written.dataEnd(), spec.field("data_end"), ticks::time);
        FitSpec fit = FitSpec.read(written.fit(), spec.field("fit"), schema);
        if (entity == null) {
            spec.check();
        }
        TableSpec table = Objects.requireNonNull(entity);
        ValuesReader.Context context = new ValuesReader.Context(schema, new RowSetReader(schema, table), fit);
        TableSpec.Cell availableFrom = Reading.optional(
                written.entity().availableFrom(),
                spec.field("entity").field("available_from"),
                (name, at) -> table.timeCell(name, at, false));
        List<RowSet> require = Reading.items(
                written.require(),
                spec.field("require"),
                (rows, at) -> context.rows().read(rows, at, RowSetReader.Use.SELECTION));
        Optional<Values> features = Reading.attempt(
                () -> context.read(written.features(), spec.field("features"), table, ValuesReader.Role.FEATURE));
        Map<String, Label> labels = Reading.members(
                written.labels(), spec.field("labels"), (label, at) -> Label.read(label, at, context, anchors));
        Map<String, Events> events =
                Reading.members(written.events(), spec.field("events"), (list, at) -> Events.read(list, at, context));
        Timeline timeline = Reading.optional(
                written.timeline(),
                spec.field("timeline"),
                (merged, at) -> Timeline.read(
                        merged, at, SpecRecords.orEmpty(written.events()).keySet(), events));
        Map<String, Neighborhood> neighborhoods = Reading.members(
                written.neighborhoods(),
                spec.field("neighborhoods"),
                (shape, at) -> Neighborhood.read(shape, at, context));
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
                Tuning.of(written),
                normalForm(written, spec.json(), schema, Objects.requireNonNull(anchors)));
    }

    private static TableSpec entity(String name, SpecNode at, TableGraph schema) {
        TableSpec table = schema.table(name, at);
        if (table.key() == null) {
            throw Fault.BAD_LINK.at(at, "names a table with no primary_key. Give it one.");
        }
        return table;
    }

    private static String keptSplit(String name, SpecNode field, WrittenSpec written, @Nullable AnchorSource anchors) {
        List<String> names = SpecRecords.orEmpty(written.splits()).stream()
                .map(WrittenSpec.TemporalSplit::name)
                .toList();
        if (!names.contains(name)
                && !(Reading.need(anchors) instanceof AnchorSource.Rows rows && rows.split() != null)) {
            throw Fault.BAD_SPLIT.at(
                    field,
                    "is '%s', which is none of the splits %s. Declare it first.".formatted(Wording.brief(name), names));
        }
        return name;
    }

    /**
     * Tables, links and an anchor table are normalised. Every other field is copied as the user wrote it, with its nulls
     * and its order of keys, because released fingerprints and cache keys cover exactly that text.
     */
    private static ObjectNode normalForm(WrittenSpec written, JsonNode given, TableGraph schema, AnchorSource anchors) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        SpecField.of(WrittenSpec.class).stream()
                .map(SpecField::name)
                .filter(given::hasNonNull)
                .forEach(field -> json.set(field, given.get(field).deepCopy()));
        json.remove(List.of("index", "materialize"));
        ObjectNode tables = json.putObject("tables");
        schema.tables()
                .forEach((name, table) -> tables.set(
                        name,
                        SpecRecords.write(
                                Objects.requireNonNull(written.tables().get(name))
                                        .normalForm(table.query().normalForm()))));
        ObjectNode links = json.putObject("links");
        new TreeMap<>(written.links()).forEach((name, link) -> links.set(name, SpecRecords.write(link)));
        return anchors instanceof AnchorSource.Rows rows
                ? json.set(
                        "anchors",
                        SpecRecords.write(
                                written.anchors().normalForm(rows.query().normalForm())))
                : json;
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

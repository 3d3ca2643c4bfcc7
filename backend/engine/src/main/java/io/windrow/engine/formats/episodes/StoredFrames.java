package io.windrow.engine.formats.episodes;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.TargetTable;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.value.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The table that an append adds to. An episode is in it already if one there has the same values, and the same first
 * picture in each camera. Lossy video is not compared.
 */
final class StoredFrames {
    private final TableSnapshot table;
    private final FrameReader media;
    private final List<Column> columns;
    private final Map<String, List<Stored>> byValues = new HashMap<>();

    private record Stored(long episode, List<FrameRef> firstPictures) {}

    /** Scans the table, and makes the numbering go on from its rows. */
    StoredFrames(
            TargetTable.Contents contents,
            FrameLayout layout,
            Numbering numbering,
            Reading reading,
            FrameReader media) {
        this.table = contents.snapshot();
        this.media = media;
        this.columns = layout.featureColumns();
        requireAlike(contents, layout, reading.target().name());
        scan(numbering, reading.progress());
    }

    private void requireAlike(TargetTable.Contents contents, FrameLayout layout, TableName name) {
        JsonNode own = JsonMapper.shared().readTree(contents.options().getOrDefault(Warehouse.ROBOT_OPTION, "{}"));
        JsonNode offered = JsonMapper.shared().readTree(layout.robot());
        BiFunction<String, String, WindrowException> mismatch = (given, fix) -> new WindrowException(
                ErrorCode.SCHEMA_MISMATCH,
                "The source does not fit table '%s': %s. %s, or import into a new table.".formatted(name, given, fix));
        if (own.path("fps").asDouble(0) != offered.path("fps").asDouble(0)) {
            throw mismatch.apply(
                    "its fps is %s, and the table's is %s"
                            .formatted(
                                    offered.path("fps").asString("not set"),
                                    own.path("fps").asString("not set")),
                    "Make options.fps the same");
        }
        for (Column column : layout.columns()) {
            if (!table.columnNames().contains(column.name())) {
                throw mismatch.apply(
                        "it has the column '%s', which the table lacks".formatted(column.name()),
                        "Use the options that the table was imported with, name it in options.exclude");
            }
            JsonNode was = own.path("features").path(column.name());
            JsonNode is = offered.path("features").path(column.name());
            if (column.isCamera()
                    && (column.content() != table.column(column.name()).content()
                            || !was.path("shape").equals(is.path("shape")))) {
                throw mismatch.apply(
                        "camera '%s' would be %s of %s, and the table's is %s of %s"
                                .formatted(
                                        column.name(),
                                        is.path("dtype").asString(),
                                        is.path("shape"),
                                        was.path("dtype").asString("values"),
                                        was.path("shape")),
                        "Use the table's options.video");
            }
        }
    }

    private void scan(Numbering numbering, Progress progress) {
        List<String> names = Stream.concat(
                        columns.stream().map(Column::name),
                        Stream.of(Keys.EPISODE, Keys.INDEX, Keys.TASK_INDEX, Keys.TASK))
                .distinct()
                .filter(table.columnNames()::contains)
                .toList();
        Map<String, InternalRow.FieldGetter> getters = new HashMap<>();
        names.forEach(name -> getters.put(
                name, InternalRow.createFieldGetter(table.column(name).type(), names.indexOf(name))));
        List<Column> asStored =
                columns.stream().map(column -> table.column(column.name())).toList();
        try (RowCursor rows = table.scan(Scan.of(names)).reportingTo(progress)) {
            Function<String, @Nullable Object> cell =
                    name -> getters.containsKey(name) ? getters.get(name).getFieldOrNull(rows.row()) : null;
            Identity identity = null;
            long episode = -1;
            while (rows.next()) {
                long number = Objects.requireNonNullElse(Keys.wholeNumber(cell.apply(Keys.EPISODE)), -1L);
                if (identity == null || number != episode) {
                    remember(identity, episode);
                    identity = new Identity(asStored, table.blobs()::frame);
                    episode = number;
                }
                identity.add(position -> cell.apply(names.get(position)));
                numbering.follow(
                        number,
                        Objects.requireNonNullElse(Keys.wholeNumber(cell.apply(Keys.INDEX)), -1L),
                        Keys.wholeNumber(cell.apply(Keys.TASK_INDEX)),
                        cell.apply(Keys.TASK));
            }
            remember(identity, episode);
        }
    }

    private void remember(@Nullable Identity identity, long episode) {
        if (identity != null) {
            byValues.computeIfAbsent(identity.values.hex(), unused -> new ArrayList<>())
                    .add(new Stored(episode, identity.firstPictures));
        }
    }

    /** An empty identity for an episode of the source. */
    Identity newIdentity() {
        return new Identity(columns, blob -> FrameRef.still(MediaSource.of(blob.toData())));
    }

    /** The number that the table has this episode under, if it has it. */
    Optional<Long> find(Identity identity) {
        return byValues.getOrDefault(identity.values.hex(), List.of()).stream()
                .filter(stored -> pixels(stored.firstPictures()).equals(pixels(identity.firstPictures)))
                .map(Stored::episode)
                .findFirst();
    }

    /** Pictures are compared decoded, since another release may encode the same pixels as other bytes. */
    private List<String> pixels(List<FrameRef> pictures) {
        return media.inspectAll(
                pictures.stream()
                        .map(picture -> new FrameRequest(picture, PixelSettings.NONE))
                        .toList(),
                (rgb, size) -> Digest.ofBytes(Pictures.bytes(rgb, size)),
                fault -> "damaged");
    }

    /** What tells one episode from another. It is given the rows in order. */
    static final class Identity {
        private final List<Column> columns;
        private final Function<Blob, FrameRef> pictureOf;
        private final ValuesDigest values = new ValuesDigest();
        private final List<FrameRef> firstPictures = new ArrayList<>();
        private long rows;

        private Identity(List<Column> columns, Function<Blob, FrameRef> pictureOf) {
            this.columns = columns;
            this.pictureOf = pictureOf;
        }

        void add(IntFunction<@Nullable Object> cells) {
            values.add(Keys.FRAME, rows, DataTypes.BIGINT());
            for (int i = 0; i < columns.size(); i++) {
                Column column = columns.get(i);
                if (!column.isCamera()) {
                    values.add(column.name(), cells.apply(i), column.type());
                } else if (rows == 0
                        && column.content() == Column.Content.IMAGE
                        && cells.apply(i) instanceof Blob picture) {
                    firstPictures.add(pictureOf.apply(picture));
                }
            }
            rows++;
        }
    }
}

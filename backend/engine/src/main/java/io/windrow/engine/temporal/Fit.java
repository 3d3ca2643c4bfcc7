package io.windrow.engine.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Lengths;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.ColumnFit;
import io.windrow.engine.temporal.values.FitSpec;
import io.windrow.engine.temporal.values.Fitted;
import io.windrow.engine.tokens.BpeTrainer;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.value.Digest;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The statistics and the tokenizer that a version learns from its data, as the spec's {@code fit} asks. */
final class Fit implements Fitted {
    /** The digest covers this JSON, so Jackson formats the doubles: the JDK's own format differs between releases. */
    private static final ObjectWriter WRITER =
            JsonMapper.shared().writer().with(StreamWriteFeature.USE_FAST_DOUBLE_WRITER);

    private final Database data;
    private final Learnt learnt;
    private final String sha256;
    private final Map<String, ColumnFit> columns = new HashMap<>();
    private final Map<String, LongFunction<@Nullable Object>> tokens = new HashMap<>();

    /**
     * What is stored in the cache.
     *
     * @param statistics by table and then by column
     * @param tokenizer the content of a {@code tokenizer.json}, if the spec trains one
     */
    private record Learnt(
            @Nullable String cutoff,
            Map<String, Map<String, ColumnFit.Statistics>> statistics,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            JsonNode tokenizer) {}

    Fit(TemporalSpec spec, Database data, Anchors anchors, IndexFiles files) {
        FitSpec fit = spec.fit();
        this.data = data;
        String description = fit.isSampled()
                ? spec.identity()
                : List.of(
                                spec.json().path("fit"),
                                spec.json().path("tables"),
                                spec.schema().identities())
                        .toString();
        ByteBuffer stored = files.building()
                .open(
                        "the fitted columns",
                        "fit " + description,
                        1,
                        (scratch, sort) -> List.of(ByteBuffer.wrap(
                                WRITER.writeValueAsBytes(learn(spec, data, anchors, files.progress())))))
                .get(0);
        String text = UTF_8.decode(stored.duplicate()).toString();
        this.learnt = JsonMapper.shared().readValue(text, Learnt.class);
        this.sha256 = Digest.ofBytes(text.getBytes(UTF_8));
        for (TableSpec.Cell cell : fit.columns()) {
            ColumnFit.Statistics counted = Objects.requireNonNull(learnt.statistics()
                    .getOrDefault(cell.table().name(), Map.of())
                    .get(cell.column().name()));
            if (fit.categories().contains(FitSpec.id(cell)) && counted.values() == null) {
                throw WindrowException.field(
                        ErrorCode.TOO_LARGE,
                        "/spec/fit/columns",
                        "Column '%s' of table '%s' has more than %d values, too many for categories. Encode it otherwise."
                                .formatted(cell.column().name(), cell.table().name(), ColumnFit.MOST_VALUES));
            }
            columns.put(FitSpec.id(cell), new ColumnFit(counted, cell.type()));
        }
        if (learnt.tokenizer() != null) {
            String tokenizer = learnt.tokenizer().toString();
            Function<BinaryString, int[]> encode = Tokenizers.fromJson(tokenizer.getBytes(UTF_8));
            for (TableSpec.Cell cell : fit.texts()) {
                ColumnCache.Derivation derivation = new ColumnCache.Derivation(
                        Digest.of(tokenizer),
                        Column.of(cell.column().name(), DataTypes.ARRAY(DataTypes.INT())),
                        value -> new GenericArray(encode.apply((BinaryString) value)));
                tokens.put(FitSpec.id(cell), data.load(cell.table(), cell.column(), derivation, files.progress()));
            }
        }
    }

    private static Learnt learn(TemporalSpec spec, Database data, Anchors anchors, Progress progress) {
        FitSpec fit = spec.fit();
        Map<Integer, RoaringBitmap> sampled = fit.isSampled() ? sampled(spec, data, anchors, progress) : Map.of();
        Function<TableSpec.Cell, Stream<Optional<Object>>> values = cell -> {
            TableIndex index = data.index(cell.table());
            RoaringBitmap chosen = sampled.getOrDefault(cell.table().number(), new RoaringBitmap());
            progress.checkCancelled();
            return IntStream.range(0, index.count())
                    .filter(row -> index.time(row) <= fit.cutoff() && (!fit.isSampled() || chosen.contains(row)))
                    .mapToObj(row -> Optional.ofNullable(cell.at(data, row, fit.cutoff())));
        };
        Map<String, Map<String, ColumnFit.Statistics>> statistics = new LinkedHashMap<>();
        fit.columns()
                .forEach(cell -> statistics
                        .computeIfAbsent(cell.table().name(), unused -> new LinkedHashMap<>())
                        .put(
                                cell.column().name(),
                                ColumnFit.count(values.apply(cell).iterator(), cell.type())));
        JsonNode tokenizer = null;
        if (!fit.texts().isEmpty()) {
            BpeTrainer trainer = new BpeTrainer();
            fit.texts()
                    .forEach(cell -> values.apply(cell)
                            .forEach(text -> text.map(Object::toString).ifPresent(trainer::add)));
            tokenizer = trainer.train(fit.vocabularySize(), fit.leastFrequency(), progress);
        }
        return new Learnt(
                fit.cutoff() == Long.MAX_VALUE
                        ? null
                        : data.ticks().instant(fit.cutoff()).toString(),
                statistics,
                tokenizer);
    }

    /** The rows that the samples up to the cutoff reach, as entities or as neighbours, by table number. */
    private static Map<Integer, RoaringBitmap> sampled(
            TemporalSpec spec, Database data, Anchors anchors, Progress progress) {
        Map<Integer, RoaringBitmap> rows = new HashMap<>();
        Function<TableSpec, RoaringBitmap> rowsOf =
                table -> rows.computeIfAbsent(table.number(), unused -> new RoaringBitmap());
        Supplier<IntStream> samples = () -> IntStream.range(0, anchors.count())
                .filter(sample -> anchors.time(sample) <= spec.fit().cutoff());
        samples.get().map(anchors::entity).forEach(rowsOf.apply(spec.entity())::add);
        for (Neighborhood shape : spec.neighborhoods().values()) {
            Sampler sampler = new Sampler(shape, data);
            samples.get().forEach(sample -> {
                progress.checkCancelled();
                sampler.draw(anchors.entity(sample), anchors.time(sample));
                for (int table = 0; table < shape.tables().size(); table++) {
                    RoaringBitmap own = rowsOf.apply(shape.tables().get(table));
                    for (int node = 0; node < sampler.nodes(table); node++) {
                        own.add(sampler.row(table, node));
                    }
                }
            });
        }
        return rows;
    }

    @Override
    public ColumnFit column(String id) {
        return Objects.requireNonNull(columns.get(id));
    }

    @Override
    public @Nullable InternalArray tokens(TableSpec.Cell cell, int row) {
        return (InternalArray) Objects.requireNonNull(tokens.get(FitSpec.id(cell)))
                .apply(data.index(cell.table()).rowId(row));
    }

    String sha256() {
        return sha256;
    }

    /** What was learnt, and for each tokenized column a histogram of how many tokens a row has. */
    JsonNode describe(FitSpec fit) {
        ObjectNode described =
                JsonMapper.shared().<ObjectNode>valueToTree(learnt).put("sha256", sha256);
        for (TableSpec.Cell cell : fit.texts()) {
            described
                    .withObjectProperty("token_lengths")
                    .withObjectProperty(cell.table().name())
                    .set(
                            cell.column().name(),
                            JsonMapper.shared()
                                    .valueToTree(Lengths.of(
                                            data.index(cell.table()).count(),
                                            row -> Optional.ofNullable(tokens(cell, (int) row))
                                                    .map(InternalArray::size)
                                                    .orElse(0))));
        }
        return described;
    }
}

package io.windrow.pairs;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The example of docs/add-a-kind.md. */
public final class PairsKind implements Kind<PairsSpec> {
    private final CacheFolder cache;

    public PairsKind(CacheFolder cache) {
        this.cache = cache;
    }

    @Override
    public String name() {
        return "pairs";
    }

    @Override
    public Class<PairsSpec> specType() {
        return PairsSpec.class;
    }

    @Override
    public List<TableSnapshot> resolve(PairsSpec spec, SpecNode at, Snapshots snapshots) {
        return List.of(Query.resolve(spec.query(), at.field("query"), snapshots));
    }

    @Override
    public Map<Integer, Rules<PairsSpec>> rules() {
        return Map.of(1, this::define);
    }

    private Definition define(PairsSpec spec, SpecNode at, List<TableSnapshot> tables) {
        TableSnapshot table = tables.get(0);
        Query query = Query.check(spec.query(), at.field("query"), table);
        if (!table.columnNames().contains(spec.column())) {
            at.field("column").expected("one of " + Wording.names(table.columnNames()));
        }
        int distance = Objects.requireNonNullElse(spec.distance(), 1);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return SpecRecords.write(new PairsSpec(query.normalForm(), spec.column(), distance));
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                LongBuffer rowIds = cache.get("pairs-" + query.identity(), () -> scan(query, spec.column(), progress))
                        .asLongBuffer();
                Digest digest = new Digest();
                IntStream.range(0, rowIds.limit()).forEach(row -> digest.add(rowIds.get(row)));
                ColumnRead read = ColumnRead.plain(table, table.column(spec.column()));
                return new Index(new PairSamples(read, rowIds, distance), digest.hex(), Facts.NONE);
            }
        };
    }

    /** The ids of the query's rows. The cache maps its files as little-endian. */
    private static ByteBuffer scan(Query query, String column, Progress progress) {
        LongArrayList rowIds = new LongArrayList();
        long limit = Objects.requireNonNullElse(query.limit(), Long.MAX_VALUE);
        try (RowCursor cursor = query.table()
                .scan(Scan.of(List.of(column)).where(query.where()))
                .reportingTo(progress)) {
            while (rowIds.size() < limit && cursor.next()) {
                rowIds.add(cursor.rowId());
            }
        }
        ByteBuffer bytes = ByteBuffer.allocate(rowIds.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(rowIds.toLongArray());
        return bytes;
    }
}

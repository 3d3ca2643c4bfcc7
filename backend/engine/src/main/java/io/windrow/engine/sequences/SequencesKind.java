package io.windrow.engine.sequences;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.Lengths;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Origins;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Samples that are each one row, or a piece of one, with list columns: documents, tokens, whole series. */
public final class SequencesKind implements Kind<SequencesSpec> {
    private final CacheFolder folder;
    private final ColumnCache cache;
    private final Tokenizers tokenizers;

    /**
     * What a pin learnt about the files that the table was imported from. The manifest keeps it, since the commits that
     * record it can expire.
     *
     * @param lastRowId the last row within the limits on files and row groups, if there are such limits
     * @param origins the file and row group of each stretch of rows, if the spec has {@code trace}
     */
    record FileFacts(
            @JsonProperty("last_row_id") @Nullable Long lastRowId,
            @Nullable List<Origins.Stretch> origins) {}

    public SequencesKind(CacheFolder folder, ColumnCache cache, Tokenizers tokenizers) {
        this.folder = folder;
        this.cache = cache;
        this.tokenizers = tokenizers;
    }

    @Override
    public String name() {
        return "sequences";
    }

    @Override
    public Class<SequencesSpec> specType() {
        return SequencesSpec.class;
    }

    @Override
    public Map<Integer, Rules<SequencesSpec>> rules() {
        return Map.of(1, this::define);
    }

    @Override
    public Set<Capability> capabilities(Facts facts) {
        return facts.lengths() == null ? Set.of() : Set.of(Capability.LENGTHS);
    }

    @Override
    public List<TableSnapshot> resolve(SequencesSpec spec, SpecNode at, Snapshots snapshots) {
        return List.of(Query.resolve(spec.query(), at.field("query"), snapshots));
    }

    @Override
    public JsonNode selfContained(JsonNode written, JsonNode normal) {
        ObjectNode spec = (ObjectNode) written.deepCopy();
        return normal.has("tokenize") ? spec.set("tokenize", normal.get("tokenize")) : spec;
    }

    private Definition define(SequencesSpec written, SpecNode at, List<TableSnapshot> tables) {
        CheckedSpec spec = CheckedSpec.check(written, at, tables.get(0), tokenizers);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return spec.json();
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                return index(spec, pinned != null ? pinned : Facts.NONE.withOwn(fileFacts(spec, progress)), progress);
            }
        };
    }

    private static FileFacts fileFacts(CheckedSpec spec, Progress progress) {
        boolean limitsFiles = spec.limits().needOrigins();
        List<Origins.Stretch> origins =
                spec.trace() || limitsFiles ? Origins.of(spec.query().table()) : List.of();
        return new FileFacts(
                limitsFiles ? spec.limits().lastRowId(spec.query(), origins, progress) : null,
                spec.trace() ? origins : null);
    }

    private Definition.Index index(CheckedSpec spec, Facts known, Progress progress) {
        FileFacts files = known.own(FileFacts.class);
        long lastRowId = Objects.requireNonNullElse(files.lastRowId(), Long.MAX_VALUE);
        // These fields change neither the samples' rows nor their lengths, so specs that differ in them share a scan.
        JsonNode deciding = spec.json().deepCopy().without(List.of("columns", "dataset_name", "trace"));
        String key = "sequences-" + Digest.of(SequenceIndex.FORMAT, spec.query().identity(), deciding, lastRowId);
        SequenceIndex index = new SequenceIndex(
                folder.getStreamed(key, out -> new SequenceScan(spec, out).run(lastRowId, cache, progress)),
                spec.chunking() != null);
        Facts facts = known.withDropped(index.summary().dropped())
                .withSplits(index.summary().splits());
        if (!spec.lengths().isEmpty() && facts.lengths() == null) {
            facts = facts.withLengths(Lengths.of(index.count(), index::length));
        }
        SequenceSamples samples = new SequenceSamples(spec, index, SpecRecords.orEmpty(files.origins()), cache);
        return new Definition.Index(samples, samples.digest(), facts);
    }
}

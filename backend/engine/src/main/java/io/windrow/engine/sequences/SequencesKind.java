package io.windrow.engine.sequences;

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
import io.windrow.engine.table.Origins;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.tokens.Tokenizers;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Samples that are each one row, or a piece of one, with list columns: documents, tokens, whole series. */
public final class SequencesKind implements Kind<JsonNode> {
    /** An import's commit can expire, so a version keeps what it learnt from it. */
    private static final String ORIGINS = "origins";

    private static final String LAST_ROW_ID = "last_row_id";

    private final CacheFolder folder;
    private final ColumnCache cache;
    private final Tokenizers tokenizers;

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
    public Class<JsonNode> specType() {
        return JsonNode.class;
    }

    @Override
    public Map<Integer, Rules<JsonNode>> rules() {
        return Map.of(1, (spec, at, tables) -> define(spec, tables));
    }

    @Override
    public Set<Capability> capabilities(Facts facts) {
        return facts.lengths() == null ? Set.of() : Set.of(Capability.LENGTHS);
    }

    @Override
    public List<TableSnapshot> resolve(JsonNode spec, SpecNode at, Snapshots snapshots) {
        return List.of(Query.resolve(SequencesSpec.root(spec).field("query"), snapshots));
    }

    @Override
    public JsonNode selfContained(JsonNode written, JsonNode normal) {
        ObjectNode spec = (ObjectNode) written.deepCopy();
        return normal.has("tokenize") ? spec.set("tokenize", normal.get("tokenize")) : spec;
    }

    private Definition define(JsonNode json, List<TableSnapshot> tables) {
        SequencesSpec spec = SequencesSpec.read(json, tables.get(0), tokenizers);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return spec.json();
            }

            @Override
            public Index build(@Nullable Facts facts, Progress progress) {
                return index(spec, facts != null ? (ObjectNode) facts.toJson() : origins(spec, progress), progress);
            }
        };
    }

    private static ObjectNode origins(SequencesSpec spec, Progress progress) {
        ObjectNode facts = JsonNodeFactory.instance.objectNode();
        List<Origins.Stretch> origins = spec.trace() || spec.limits().needOrigins()
                ? Origins.of(spec.query().table())
                : List.of();
        if (spec.limits().needOrigins()) {
            facts.put(LAST_ROW_ID, spec.limits().lastRowId(spec.query(), origins, progress));
        }
        return spec.trace() ? facts.set(ORIGINS, JsonMapper.shared().valueToTree(origins)) : facts;
    }

    private Definition.Index index(SequencesSpec spec, ObjectNode facts, Progress progress) {
        long lastRowId = facts.path(LAST_ROW_ID).asLong(Long.MAX_VALUE);
        // What changes neither the samples' rows nor their lengths is left out, so that such changes share a scan.
        JsonNode deciding = spec.json().deepCopy().without(List.of("columns", "dataset_name", "trace"));
        String key = "sequences-" + Digest.of(SequenceIndex.FORMAT, spec.query().identity(), deciding, lastRowId);
        SequenceIndex index = new SequenceIndex(
                folder.getStreamed(key, out -> new SequenceScan(spec, out).run(lastRowId, cache, progress)),
                spec.chunking() != null);
        facts.setAll(index.counts());
        Facts learnt = Facts.fromJson(facts);
        if (!spec.lengths().isEmpty() && learnt.lengths() == null) {
            learnt = learnt.withLengths(Lengths.of(index.count(), index::length));
        }
        List<Origins.Stretch> origins = facts.path(ORIGINS)
                .valueStream()
                .map(each -> JsonMapper.shared().treeToValue(each, Origins.Stretch.class))
                .toList();
        SequenceSamples samples = new SequenceSamples(spec, index, origins, cache);
        return new Definition.Index(samples, samples.digest(), learnt);
    }
}

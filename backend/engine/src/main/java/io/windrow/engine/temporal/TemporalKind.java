package io.windrow.engine.temporal;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.FieldError;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Fault;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Samples that are each an entity at a time, among related tables: inputs from the rows known then, labels from later ones. */
public final class TemporalKind implements Kind<JsonNode> {
    private static final int MOST_TABLES = 64;

    private final CacheFolder folder;
    private final ColumnCache cache;

    public TemporalKind(CacheFolder folder, ColumnCache cache) {
        this.folder = folder;
        this.cache = cache;
    }

    @Override
    public String name() {
        return "temporal";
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
        return facts.lengths() == null
                ? Set.of(Capability.POINT_IN_TIME)
                : Set.of(Capability.POINT_IN_TIME, Capability.LENGTHS);
    }

    @Override
    public List<TableSnapshot> resolve(JsonNode json, SpecNode at, Snapshots snapshots) {
        SpecNode spec = TemporalSpec.root(json);
        spec.field("tables").limit(json.path("tables").size(), MOST_TABLES, "tables", "a spec");
        List<SpecNode> references = TemporalSpec.references(spec);
        Map<String, TableSnapshot> found = new LinkedHashMap<>();
        for (SpecNode reference : references) {
            try {
                found.put(
                        reference.pointer(),
                        Query.resolve(reference.retaining(Schema.REFERENCE).apart(), snapshots));
            } catch (WindrowException e) {
                if (e.code() != ErrorCode.INVALID_SPEC) {
                    throw e;
                }
                e.errors()
                        .forEach(error -> spec.add(new FieldError(
                                error.pointer(),
                                error.detail(),
                                Objects.requireNonNullElse(error.code(), Fault.UNKNOWN_NAME.name()))));
            }
        }
        if (found.size() < references.size()) {
            // It throws, with whatever else is wrong.
            var unused = TemporalSpec.read(spec, found);
        }
        return List.copyOf(found.values());
    }

    private Definition define(JsonNode json, List<TableSnapshot> tables) {
        SpecNode root = TemporalSpec.root(json);
        List<SpecNode> references = TemporalSpec.references(root.apart());
        if (references.size() != tables.size()) {
            Fault.UNSUPPORTED.note(
                    root.field("tables"),
                    "and anchors name %d tables, and the version to derive from has %d. Make a dataset instead."
                            .formatted(references.size(), tables.size()));
            root.check();
        }
        TemporalSpec spec = TemporalSpec.read(
                root,
                IntStream.range(0, tables.size())
                        .boxed()
                        .collect(Collectors.toMap(i -> references.get(i).pointer(), tables::get)));
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return spec.json();
            }

            @Override
            public Index build(@Nullable Facts facts, Progress progress) {
                TemporalSamples samples =
                        new TemporalSamples(spec, facts == null ? null : facts.toJson(), folder, cache, progress);
                return new Index(samples, samples.digest(), samples.facts());
            }
        };
    }
}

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
import io.windrow.engine.temporal.written.WrittenSpec;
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
public final class TemporalKind implements Kind<WrittenSpec> {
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
    public Class<WrittenSpec> specType() {
        return WrittenSpec.class;
    }

    @Override
    public SpecNode root(JsonNode spec) {
        return TemporalSpec.root(spec);
    }

    @Override
    public Map<Integer, Rules<WrittenSpec>> rules() {
        return Map.of(1, this::define);
    }

    @Override
    public Set<Capability> capabilities(Facts facts) {
        return facts.lengths() == null
                ? Set.of(Capability.POINT_IN_TIME)
                : Set.of(Capability.POINT_IN_TIME, Capability.LENGTHS);
    }

    @Override
    public List<TableSnapshot> resolve(WrittenSpec written, SpecNode spec, Snapshots snapshots) {
        spec.field("tables").limit(written.tables().size(), MOST_TABLES, "tables", "a spec");
        List<TemporalSpec.Reference> references = TemporalSpec.references(written, spec);
        Map<String, TableSnapshot> found = new LinkedHashMap<>();
        for (TemporalSpec.Reference reference : references) {
            try {
                found.put(reference.at().pointer(), Query.resolve(reference.query(), reference.at(), snapshots));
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
            // This throws, and lists the spec's other faults beside the missing tables.
            var unused = TemporalSpec.check(written, spec, found);
        }
        return List.copyOf(found.values());
    }

    private Definition define(WrittenSpec written, SpecNode at, List<TableSnapshot> tables) {
        List<TemporalSpec.Reference> references = TemporalSpec.references(written, at);
        if (references.size() != tables.size()) {
            Fault.UNSUPPORTED.note(
                    at.field("tables"),
                    "and anchors name %d tables, and the version to derive from has %d. Make a dataset instead."
                            .formatted(references.size(), tables.size()));
            at.check();
        }
        TemporalSpec spec = TemporalSpec.check(
                written,
                at,
                IntStream.range(0, tables.size())
                        .boxed()
                        .collect(Collectors.toMap(i -> references.get(i).at().pointer(), tables::get)));
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return spec.json();
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                TemporalSamples samples = new TemporalSamples(spec, pinned, folder, cache, progress);
                return new Index(samples, samples.digest(), samples.facts());
            }
        };
    }
}

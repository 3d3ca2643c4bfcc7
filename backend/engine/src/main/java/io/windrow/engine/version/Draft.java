package io.windrow.engine.version;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A valid spec on settled snapshots, not yet indexed. */
public final class Draft {
    private final Kind<?> kind;
    private final int rules;
    private final Definition definition;
    private final List<TableSnapshot> tables;

    Draft(Kind<?> kind, int rules, Definition definition, List<TableSnapshot> tables) {
        this.kind = kind;
        this.rules = rules;
        this.definition = definition;
        this.tables = tables;
    }

    public List<SnapshotRef> sources() {
        return tables.stream().map(TableSnapshot::source).toList();
    }

    /** Scans the data, unless the cache knows it. Faults in the data are thrown here. */
    public Manifest index(Progress progress) {
        Definition.Index index = definition.build(null, progress);
        SampleSet samples = index.samples();
        Set<Capability> listed = kind.capabilities(index.facts());
        if (!listed.equals(Capability.offeredBy(index))) {
            throw new IllegalStateException("Kind '%s' lists the capabilities %s, but its samples offer %s."
                    .formatted(kind.name(), listed, Capability.offeredBy(index)));
        }
        JsonNode spec = definition.normalForm();
        Digest fingerprint =
                new Digest().add(kind.name()).add(rules).add(spec.toString()).add(index.digest());
        sources().forEach(source -> fingerprint.add(source.identity()));
        List<OutputField> columns = new ArrayList<>(samples.fields());
        columns.add(0, new OutputField(OutputField.SAMPLE_INDEX, "index", "BIGINT", List.of(), null, null));
        return new Manifest(
                Manifest.FORMAT,
                kind.name(),
                rules,
                spec,
                sources(),
                samples.count(),
                index.digest(),
                index.facts().toJson(),
                columns,
                fingerprint.hex());
    }

    Samples reopen(Manifest manifest) {
        Definition.Index index = definition.build(manifest.learnt(), Progress.NONE);
        if (!index.digest().equals(manifest.indexDigest())) {
            throw new WindrowException(
                    ErrorCode.SOURCE_CHANGED,
                    "The rows of %s no longer give the index that was pinned. Restore the table, or pin the dataset again."
                            .formatted(Wording.names(
                                    sources().stream().map(SnapshotRef::table).toList())));
        }
        return new Samples(manifest, index.samples(), tables);
    }
}

package io.windrow.engine.kind;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A way to make samples out of tables. A new kind implements this in a package of its own, and is registered in
 * {@code Kinds}. Previews, batches, runs, statistics and export then work on it. See docs/add-a-kind.md.
 *
 * @param <S> the record that its spec is read into, from which its OpenAPI schema is made too
 */
public interface Kind<S extends Record> {
    /** What a dataset's {@code kind} says. Manifests store it, so it never changes. */
    String name();

    Class<S> specType();

    /** Finds the snapshots that a spec reads now. A pin tags them, and they become the version's sources. */
    List<TableSnapshot> resolve(S spec, SpecNode at, Snapshots snapshots);

    /**
     * Every edition of the kind's rules, by the number that manifests store. A new pin uses the highest. A change that would
     * give other samples for the same spec is added under a new number, and the old code stays.
     */
    Map<Integer, Rules<S>> rules();

    /**
     * The optional parts of {@link SampleSet} that a version offers, and {@link Capability#PARTS}. It is asked without opening the version, and a pin fails
     * if the answer is not what the samples offer.
     */
    default Set<Capability> capabilities(Facts facts) {
        return Set.of();
    }

    /** Present if curators can exclude, trim and relabel the kind's groups. */
    default Optional<Curator<S>> curator() {
        return Optional.empty();
    }

    /** Where the faults of a spec are noted. A kind with error codes of its own sets them here. */
    default SpecNode root(JsonNode spec) {
        return SpecNode.root(spec);
    }

    /** Applies the changes of a derived version to a written spec: each replaces a top-level field, and a null removes one. */
    default ObjectNode amend(ObjectNode spec, ObjectNode changes) {
        return spec.deepCopy().setAll(changes).removeNulls();
    }

    /** A spec as it was written, but naming the stored copy of each file that it refers to, as its normal form does. */
    default JsonNode selfContained(JsonNode written, JsonNode normal) {
        return written;
    }
}

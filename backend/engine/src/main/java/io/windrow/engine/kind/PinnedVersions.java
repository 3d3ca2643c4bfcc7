package io.windrow.engine.kind;

import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Other pinned versions, for a kind that is made of them. */
public interface PinnedVersions {
    /** An open version. */
    record Pinned(String fingerprint, Set<Capability> capabilities, SampleSet samples, List<TableSnapshot> tables) {}

    Optional<Pinned> open(String id);

    /** Does not open the version. */
    Optional<Facts> facts(String id);

    /** Does not open the version. It is empty for an unknown id. */
    Set<Capability> capabilities(String id);
}

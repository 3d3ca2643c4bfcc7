package io.windrow.engine.kind;

import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.Optional;

/** Other versions, for a kind that is made of them. */
public interface PinnedVersions {
    /** The fact that lists the ids of the versions that a version needs. */
    String USES = "uses";

    /** An open version. */
    record Pinned(String kind, String fingerprint, SampleSet samples, List<TableSnapshot> tables) {}

    Optional<Pinned> open(String id);
}

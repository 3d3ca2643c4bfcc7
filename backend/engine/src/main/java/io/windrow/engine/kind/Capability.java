package io.windrow.engine.kind;

import java.util.EnumSet;
import java.util.Set;

/** Something that only some versions can do. A version lists its own, and callers ask for these instead of a kind's name. */
public enum Capability {
    /** {@link SampleSet#groups}. */
    GROUPS,
    /** {@link SampleSet#rows}. */
    ROWS,
    /** {@link SampleSet#rowIndex}. */
    ROW_INDEX,
    /** {@link SampleSet#lookup}. */
    LOOKUP,
    /** {@link SampleSet#lengths}. */
    LENGTHS,
    /** {@link SampleSet#pointInTime}. */
    POINT_IN_TIME,
    /** {@link Kind#curator}. */
    CURATION,
    /** {@link Facts#weights}: runs draw the samples in an order of the version's own. */
    WEIGHTS,
    /** The version is made of other versions, and so cannot be a part itself: {@link Facts#uses}. */
    PARTS;

    /** Those that a built index offers. Curation and weights are known without one. */
    public static Set<Capability> offeredBy(Definition.Index index) {
        Set<Capability> offered = offeredBy(index.samples());
        if (index.facts().uses() != null) {
            offered.add(PARTS);
        }
        return offered;
    }

    public static Set<Capability> offeredBy(SampleSet samples) {
        Set<Capability> offered = EnumSet.noneOf(Capability.class);
        samples.groups().ifPresent(unused -> offered.add(GROUPS));
        samples.rows().ifPresent(unused -> offered.add(ROWS));
        samples.rowIndex().ifPresent(unused -> offered.add(ROW_INDEX));
        samples.lookup().ifPresent(unused -> offered.add(LOOKUP));
        samples.lengths().ifPresent(unused -> offered.add(LENGTHS));
        samples.pointInTime().ifPresent(unused -> offered.add(POINT_IN_TIME));
        return offered;
    }
}

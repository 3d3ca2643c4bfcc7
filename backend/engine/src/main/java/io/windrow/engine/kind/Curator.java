package io.windrow.engine.kind;

import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * What the workbench needs from a kind whose groups can be curated. The kind's spec has a {@link Curation}. In a review, the
 * bounds of an edit are numbers that count as a group's rows do, while a spec may spell them as times.
 */
public interface Curator<S> {
    /** A spec of all the rows with no edits or windows, so that sample N is row N. */
    Record unedited(S spec);

    /** The same for rows that cannot all be served: it keeps the spec's choice of columns, and its exclusions if asked. */
    Record uneditedAsServed(S spec, boolean withExclusions);

    /** A spec with the same number of samples, without what takes long to fit. */
    JsonNode forCounting(S spec);

    /** Turns a bound of a review into that of a spec. */
    UnaryOperator<JsonNode> boundsAsWritten(S spec);

    /** The other way round, for a spec in normal form. */
    UnaryOperator<JsonNode> boundsAsNumbers(S normalForm);
}

package io.windrow.engine.version;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.Curator;
import io.windrow.engine.spec.SpecRecords;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A spec of a kind that offers curation. {@link Curator} says what each method gives. */
public final class CuratedSpec<S> {
    private final Curator<S> curator;
    private final S spec;

    CuratedSpec(Curator<S> curator, S spec) {
        this.curator = curator;
        this.spec = spec;
    }

    /**
     * Opens the spec's rows with no edits or windows. They have all the table's columns if those can be served, so that a change of
     * windows keeps the quality report.
     *
     * @param preview indexes a spec of the same kind
     */
    public <T> T unedited(Function<JsonNode, T> preview) {
        try {
            return preview.apply(SpecRecords.write(curator.unedited(spec)));
        } catch (WindrowException e) {
            if (e.code().status() != ErrorCode.INVALID_DATA.status()) {
                throw e;
            }
            return preview.apply(
                    SpecRecords.write(curator.uneditedAsServed(spec, e.code() == ErrorCode.INVALID_MEDIA)));
        }
    }

    public JsonNode forCounting() {
        return curator.forCounting(spec);
    }

    public Curation boundsAsWritten(Curation edits) {
        return edits.withBounds(curator.boundsAsWritten(spec));
    }

    /** This spec must be in normal form. */
    public Curation boundsAsNumbers(Curation edits) {
        return edits.withBounds(curator.boundsAsNumbers(spec));
    }
}

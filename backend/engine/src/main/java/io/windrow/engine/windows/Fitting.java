package io.windrow.engine.windows;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.transform.Chain;
import io.windrow.engine.transform.Fit;
import io.windrow.engine.transform.Fitter;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Finds the statistics of a version's transforms: those of another version, or a fit on its training samples. */
record Fitting(PinnedVersions versions, Fitter fitter) {
    static final String TRAIN = "train";

    /** A lender that is gone is no fault here, since a pinned version has a copy of its statistics and must still open. */
    void checkLender(CheckedSpec spec, SpecNode at) {
        Optional<Facts> lender = Optional.ofNullable(spec.statisticsFrom()).flatMap(versions::facts);
        lender.flatMap(facts -> fitOf(facts)
                        .map(fit -> fit.mismatchWith(spec.transforms()))
                        .orElse(Optional.of("it has no transforms")))
                .ifPresent(why -> at.reject(
                        "names a version whose transforms do not match: %s. Use the same steps, or leave it out."
                                .formatted(why)));
    }

    private static Optional<Fit> fitOf(Facts facts) {
        return facts.own().containsKey("transforms")
                ? Optional.ofNullable(facts.own(WindowsFacts.class).transforms())
                : Optional.empty();
    }

    /** Null for a spec with no transforms. */
    @Nullable
    Fit fit(CheckedSpec spec, Windows own, Supplier<Windows> training, Progress progress) {
        Chain chain = spec.transforms();
        if (chain.isEmpty()) {
            return null;
        }
        // Pictures have no part in a fit, and every split shares that of the training samples.
        ObjectNode numbers = SpecRecords.write(spec.normalForm()).without(List.of("images", "split"));
        String identity = Digest.of(spec.query().identity(), numbers);
        Fit fit = spec.statisticsFrom() != null
                ? borrowed(spec.statisticsFrom())
                : fitter.fit(
                        chain,
                        requireSamples(spec, training.get(), own),
                        Digest.of(
                                identity,
                                spec.hasSplit(TRAIN)
                                        ? ""
                                        : String.valueOf(spec.normalForm().split())),
                        progress);
        fitter.requireTransformable(
                chain,
                fit,
                own,
                Digest.of(identity, String.valueOf(spec.normalForm().split())),
                progress);
        return fit;
    }

    private static Windows requireSamples(CheckedSpec spec, Windows training, Windows own) {
        if (spec.transforms().needsFitting() && training.count() == 0 && own.count() > 0) {
            throw WindrowException.field(
                    ErrorCode.INVALID_DATA,
                    "/spec/splits",
                    "The split 'train' has no samples to fit the transforms on. Make it larger, or set statistics_from.");
        }
        return training;
    }

    private Fit borrowed(String lender) {
        return versions.facts(lender)
                .flatMap(Fitting::fitOf)
                .orElseThrow(() -> WindrowException.field(
                        ErrorCode.INVALID_SPEC,
                        "/spec/statistics_from",
                        "statistics_from is '%s', and there is no such version. Give a pinned version's id, or leave it out."
                                .formatted(Wording.brief(lender))));
    }
}

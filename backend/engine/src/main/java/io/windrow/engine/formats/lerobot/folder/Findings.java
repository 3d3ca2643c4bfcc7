package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Collects an import's warnings and the episodes that it cannot serve. Warnings with the same code and summary are
 * merged into one.
 */
public final class Findings {
    private static final int EXAMPLES = 3;
    private static final int FAULTS_SHOWN = 10;
    private static final Set<ErrorCode> FAULTS_OF_THE_SOURCE =
            Set.of(ErrorCode.INVALID_SOURCE, ErrorCode.INVALID_MEDIA, ErrorCode.SCHEMA_MISMATCH);

    private final String source;
    private final boolean skipFaults;
    private final Map<Warning, Examples> warnings = new LinkedHashMap<>();
    private final Examples faults = new Examples(FAULTS_SHOWN, 2 * FAULTS_SHOWN);
    private final List<String> damagedLists = new ArrayList<>();

    private record Warning(String code, String summary) {}

    private static final class Examples {
        private final List<String> shown = new ArrayList<>();
        private final Set<String> details = new HashSet<>();
        private final int limit;
        private final int limitForNewDetails;
        private long episodes;

        Examples(int limit) {
            this(limit, limit);
        }

        Examples(int limit, int limitForNewDetails) {
            this.limit = limit;
            this.limitForNewDetails = limitForNewDetails;
        }

        void add(long episode, String detail) {
            episodes++;
            // The many episodes of one damaged file must not hide the next file.
            if (shown.size() < (details.contains(detail) ? limit : limitForNewDetails)) {
                details.add(detail);
                shown.add("Episode %d: %s".formatted(episode, detail));
            }
        }

        String text() {
            String first = String.join(" ", shown);
            return episodes == shown.size() ? first : "%s And %d more.".formatted(first, episodes - shown.size());
        }
    }

    public Findings(String source, boolean skipFaults) {
        this.source = source;
        this.skipFaults = skipFaults;
    }

    public void warn(String code, String detail) {
        warnings.putIfAbsent(new Warning(code, detail), new Examples(0));
    }

    /** Warnings with the same summary become one, which shows the details of the first few episodes. */
    public void warn(String code, String summary, long episode, String detail) {
        warnings.computeIfAbsent(new Warning(code, summary), warning -> new Examples(EXAMPLES))
                .add(episode, detail);
    }

    /** Notes that an episode cannot be served. The import goes on until {@link #stopUnlessSkipping}. */
    public void fault(long episode, String problem) {
        faults.add(episode, problem);
    }

    /**
     * Notes a failure as an episode's fault. One that is not the source's, such as a cancel or a broken connection, is
     * thrown instead.
     */
    public void fault(long episode, WindrowException failure) {
        if (!isFaultOfTheSource(failure)) {
            throw failure;
        }
        fault(episode, failure.detail());
    }

    /** Notes that a file of the list of episodes is damaged, so that an unknown number of them is lost. */
    void damagedList(String problem) {
        damagedLists.add(problem);
    }

    boolean listIsWhole() {
        return damagedLists.isEmpty();
    }

    private boolean hasFaults() {
        return faults.episodes > 0 || !listIsWhole();
    }

    private String faultsText() {
        return (String.join(" ", damagedLists) + " " + faults.text()).strip();
    }

    public static boolean isFaultOfTheSource(WindrowException failure) {
        return FAULTS_OF_THE_SOURCE.contains(failure.code());
    }

    public void stopUnlessSkipping() {
        if (hasFaults() && !skipFaults) {
            throw Source.invalid(("'%s' cannot be imported. %s To go on without the damage, set options.on_error to"
                            + " \"skip\", or name features in options.exclude or episodes in options.exclude_episodes.")
                    .formatted(source, faultsText()));
        }
    }

    public WindrowException nothingToImport() {
        return Source.invalid(
                !hasFaults()
                        ? "'%s' has no episode to import. Record one, or exclude fewer.".formatted(source)
                        : "No episode of '%s' can be imported. %s".formatted(source, faultsText()));
    }

    public void report(Progress progress) {
        report(progress::warn);
    }

    /** Passes on each warning's code and detail. */
    public void report(BiConsumer<String, String> warn) {
        if (skipFaults && !listIsWhole()) {
            warn.accept(
                    "EPISODES_SKIPPED",
                    "Left out the episodes that a damaged list no longer has. " + String.join(" ", damagedLists));
        }
        if (skipFaults && faults.episodes > 0) {
            warn.accept("EPISODES_SKIPPED", "Left out %d episode(s). %s".formatted(faults.episodes, faults.text()));
        }
        warnings.forEach((warning, examples) ->
                warn.accept(warning.code(), (warning.summary() + " " + examples.text()).strip()));
    }
}

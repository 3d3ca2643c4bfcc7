package io.windrow.server.settings;

import java.time.Duration;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code windrow.retention.*} settings: how long things are kept before they expire.
 *
 * @param jobs after a job's end
 * @param uploads after an upload's last use
 * @param exports after an export was made
 * @param tokenizers after the last use of one that no dataset or version names
 */
public record Retention(
        @DefaultValue("30d") Duration jobs,
        @DefaultValue("1d") Duration uploads,
        @DefaultValue("7d") Duration exports,
        @DefaultValue("30d") Duration tokenizers) {

    public Retention {
        Map.of("jobs", jobs, "uploads", uploads, "exports", exports, "tokenizers", tokenizers)
                .forEach((name, time) -> {
                    if (time.toHours() < 1 || time.toDays() > 36_500) {
                        throw new IllegalArgumentException(
                                "windrow.retention.%s is %d seconds. Use a time from 1h to 36500d, with its unit."
                                        .formatted(name, time.toSeconds()));
                    }
                });
    }
}

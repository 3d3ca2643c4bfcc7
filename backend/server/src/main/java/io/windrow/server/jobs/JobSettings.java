package io.windrow.server.jobs;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param workers how many jobs of each type run at once, so that imports never hold up a pin
 * @param lease how long a silent server keeps a job
 * @param maxAttempts how many servers may die on a job before it fails
 */
@ConfigurationProperties("windrow.jobs")
record JobSettings(
        @DefaultValue("2") int workers,
        @DefaultValue("30s") Duration lease,
        @DefaultValue("3") int maxAttempts) {
    JobSettings {
        if (workers < 1 || maxAttempts < 1 || lease.toSeconds() < 2) {
            throw new IllegalArgumentException(
                    "windrow.jobs has workers=%d, max-attempts=%d and lease=%dms. Use at least 1, 1 and 2s."
                            .formatted(workers, maxAttempts, lease.toMillis()));
        }
    }
}
